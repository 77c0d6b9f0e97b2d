#!/bin/sh
# Runs each minute. It starts the hotspot once the Pi has been without a network for 20 s, and
# leaves the hotspot for a known network once nobody is using it.
# NetworkManager is not left to choose: a hotspot is always in range, so it could win before a
# scan had found the venue's network, and it never leaves a connection that works.
export LC_ALL=C.UTF-8
cd "$RUNTIME_DIRECTORY" || exit 1
# The Settings page's request to join a network takes the same lock.
exec 9>lock
flock --nonblock 9 || exit 0

ask() { nmcli --escape no --get-values "$@"; }
setting() { ask "802-11-wireless.$1" connection show uuid "$2"; }
has() { printf '%s\n' "$devices" | grep -Eq "$1"; }

# A new card's owner has no way to learn a password, so its hotspot is open until it is set up.
hotspot=efboard-hotspot
if ask NAME connection show | grep -qx efboard-setup && [ -e "$NOT_SET_UP" ]; then
    hotspot=efboard-setup
    nmcli radio wifi on
fi

start_if_there_is_no_network() {
    for pause in 0 5 5 5 5; do
        sleep "$pause"
        devices=$(ask TYPE,STATE device) || exit 1
        has '^(wifi|ethernet):connected' && return
    done
    # Otherwise it is still joining a network, or the radio is off.
    has '^wifi:disconnected' || return 0
    rm -f looks-*
    nmcli connection up "$hotspot"
}

known_networks() {
    for profile in $(ask UUID,TYPE,AUTOCONNECT connection show | sed -n 's/:802-11-wireless:yes$//p'); do
        [ "$(setting mode "$profile")" = ap ] || echo "$profile"
    done
}

# The scan leaves the hotspot up. If there was none, any network may be there.
may_be_in_range() {
    [ -z "$scanned" ] || [ "$(setting hidden "$1")" = yes ] ||
        env printf '%b\n' "$(sed -n 's/^\tSSID: //p' scan)" | grep -qxF -e "$(setting ssid "$1")"
}

looks() { cat "looks-$1" 2>/dev/null || echo 0; }
count() { echo $(($(looks "$1") + 1)) >"looks-$1"; }
has_a_device() { iw dev "$radio" station dump | grep -q '^Station'; }

# An open page keeps a connection. A device without one may be asleep in a coach's pocket, or may
# have joined by itself when the router went, so it holds the hotspot for ten minutes and no more.
in_use() {
    [ -n "$(ss --no-header --tcp --numeric state established src 10.42.0.1)" ] && rm -f looks-idle
    has_a_device || return 1
    rm -f looks-empty
    [ "$(looks idle)" -lt 10 ]
}

leave_if_nobody_is_using_it() {
    count idle
    in_use && return
    if ! has_a_device; then
        # A phone may drop off for a moment, so the hotspot must be empty at two looks in a row.
        rm -f looks-idle
        count empty
        [ "$(looks empty)" -lt 2 ] && return
    fi
    # Each try takes the hotspot down, so a network that refuses the rig is tried less often.
    [ -e looks-refused ] && count refused && [ "$(looks refused)" -lt 5 ] && return

    known=$(known_networks)
    scanned=
    # A radio that is running a hotspot may miss a network, so now and then each is tried unseen.
    if [ "$(looks empty)" -lt 15 ]; then
        [ -n "$known" ] && iw dev "$radio" scan ap-force >scan 2>/dev/null && scanned=yes
    else
        echo 1 >looks-empty
    fi
    in_use && return
    for profile in $known; do
        may_be_in_range "$profile" || continue
        nmcli --wait 45 connection up uuid "$profile" ifname "$radio" && rm -f looks-* && return
        echo 0 >looks-refused
        running=
    done
    [ "$running" = "$hotspot" ] || nmcli connection up "$hotspot"
}

active=$(ask NAME,DEVICE connection show --active | grep -E '^efboard-(hotspot|setup):')
running=${active%%:*} radio=${active#*:}
if [ -n "$active" ]; then leave_if_nobody_is_using_it; else start_if_there_is_no_network; fi
