#!/bin/bash
# Builds the virtual Pi's kernel, device tree and blank card in the folder given.
# Everything comes from the Debian mirrors that this machine's apt already uses.
set -euo pipefail
mkdir -p "$1/work" && cd "$1/work"

GUEST_PACKAGES=(
    systemd-sysv udev dbus kmod procps iproute2 openssh-server sudo make ca-certificates
    network-manager wpasupplicant wireless-regdb iw nftables busybox-static dosfstools
    # The installer's own.
    python3 python3-venv python3-evdev alsa-utils avahi-daemon avahi-utils dnsmasq-base polkitd tzdata
    mosquitto # the venue's
)

sources() {
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' |
        grep -E ' bookworm(-security)? ' | sort -u
}

unpack_kernel() {
    mkdir -p lists/partial cache
    sources >sources.list
    local apt=(
        -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=/nonexistent
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User=root
        -o APT::Architectures::=arm64
    )
    apt-get "${apt[@]}" -qq update
    abi=$(apt-cache "${apt[@]}" pkgnames linux-kbuild-6.12. | sort -V | tail -n 1)
    : "${abi:?apt lists no Linux 6.12. It is in bookworm-security: add that source and run apt update.}"
    abi=${abi#linux-kbuild-}
    release=$abi-arm64
    apt-get "${apt[@]}" -qq download "linux-"{image,headers}"-$release:arm64" \
        "linux-headers-$abi-common" "linux-kbuild-$abi" linux-source-6.12
    for deb in linux-*.deb; do dpkg-deb --extract "$deb" kernel; done
    cp "kernel/boot/vmlinuz-$release" ../vmlinuz
}

# Debian's kernel is built without gpio-sim, and without the simulated interrupts under it.
compile_header_driver() {
    local headers=$PWD/kernel/usr/src/linux-headers-$release
    mkdir -p driver
    tar --extract --file kernel/usr/src/linux-source-6.12.tar.xz --directory driver \
        --strip-components 3 linux-source-6.12/{drivers/gpio/gpio-sim.c,kernel/irq/irq_sim.c}
    # A module may not call irq_to_desc.
    sed -i -E 's/handle_simple_irq\(irq_to_desc\((\w+)\)\)/generic_handle_irq(\1)/' driver/irq_sim.c
    printf '%s\n' 'obj-m := header.o' 'header-y := gpio-sim.o irq_sim.o' >driver/Kbuild
    sed -i "s| /usr/src/| $PWD/kernel/usr/src/|" "$headers/Makefile"
    make --silent -C "$headers" M="$PWD/driver" CONFIG_DEBUG_INFO_BTF_MODULES= modules # needs no pahole
}

# QEMU's own tree, plus what efboard and gpiozero look for on a Pi 4.
describe_a_pi() {
    local tree=../pi.dtb bank=/header/bank
    qemu-system-aarch64 "$@" -machine dumpdtb=qemu.dtb -nic none
    dtc --quiet -I dtb -O dtb -o $tree qemu.dtb
    fdtput -p -t s $tree / model 'Raspberry Pi 4 Model B Rev 1.4'
    fdtput -p -t x $tree /system linux,revision c03114
    fdtput -p -t s $tree /header compatible gpio-simulator
    fdtput -p -t s $tree $bank compatible brcm,bcm2711-gpio
    fdtput -t s $tree $bank gpio-sim,label pinctrl-bcm2711
    fdtput -t u $tree $bank ngpios 58
    fdtput -t u $tree $bank '#gpio-cells' 2
    fdtput $tree $bank gpio-controller
}

install_debian() {
    rm -rf card
    # Where no systemd runs, as in a container, nothing has told the kernel about the emulator.
    arch-test arm64 >/dev/null || update-binfmts --enable qemu-aarch64
    grep ' bookworm ' sources.list |
        mmdebstrap --quiet --variant=apt --architectures=arm64 --include="${GUEST_PACKAGES[*]}" \
            --aptopt='Acquire::Check-Valid-Until "false"' bookworm card -
    mkdir -p card/usr/lib/modules
    cp -a "kernel/lib/modules/$release" card/usr/lib/modules/
    cp driver/header.ko "card/usr/lib/modules/$release/"
    depmod --basedir card "$release"
}

put() { install -D -m 644 /dev/stdin "card$1"; }

make_it_look_like_pi_os() {
    put /etc/hostname <<<rig
    put /etc/hosts <<<'127.0.0.1 localhost rig'
    put /boot/firmware/config.txt <<<'arm_64bit=1'
    put /etc/sysusers.d/pi.conf <<<'g gpio -'
    printf '%s\n' header snd-aloop mac80211_hwsim uinput | put /etc/modules-load.d/pi.conf
    # The radios are the rig's, a router's and a phone's. Each USB port can hold one gadget.
    printf '%s\n' 'options mac80211_hwsim radios=3' 'options dummy_hcd num=4' |
        put /etc/modprobe.d/pi.conf
    printf '%s\n' '[install]' 'no-index = yes' 'find-links = /srv/wheels' | put /etc/pip.conf

    # Debian has no python3-lgpio, so the wheel is unpacked in its place and entered as installed.
    python3 -m pip install --quiet --target card/usr/lib/python3/dist-packages --no-compile \
        --only-binary :all: --python-version 3.11 --platform manylinux_2_34_aarch64 'lgpio>=0.2.2'
    printf '%s\n' '' 'Package: python3-lgpio' 'Status: install ok installed' 'Version: 0.2.2' \
        'Architecture: arm64' 'Maintainer: efboard' 'Description: the wheel' >>card/var/lib/dpkg/status
}

# The tests' cable is kept from NetworkManager, so the rig finds no network and starts its hotspot.
let_the_tests_in() {
    printf '%s\n' '[keyfile]' 'unmanaged-devices=driver:virtio_net' |
        put /etc/NetworkManager/conf.d/cable.conf
    printf '%s\n' '[Match]' 'Driver=virtio_net' '[Network]' 'Address=10.0.2.15/24' |
        put /etc/systemd/network/cable.network
    systemctl --quiet --root card enable systemd-networkd
    systemctl --quiet --root card mask apt-daily{,-upgrade}.timer systemd-networkd-wait-online
    rm -f ../key
    ssh-keygen -q -t ed25519 -N '' -C '' -f ../key
    put /root/.ssh/authorized_keys <../key.pub
}

# The disk and its file system are modules, so something must load them before the card is read.
make_initrd() {
    rm -rf initrd && mkdir -p initrd/{dev,card}
    cp card/usr/bin/busybox initrd/
    {
        echo '#!/busybox sh'
        echo '/busybox mount -t devtmpfs none /dev'
        modprobe --dirname card --set-version "$release" --show-depends --all \
            virtio_blk crc32c_generic ext4 | while read -r verb module _; do
            name=$(basename "$module" .xz)
            [[ $verb == insmod && ! -e initrd/$name ]] || continue
            xzcat --force "$module" >"initrd/$name"
            echo "/busybox insmod /$name"
        done
        # The blank card has no partitions, and an image has two.
        echo 'try() { /busybox mount -t ext4 "$1" /card; }'
        echo 'until try /dev/vda || try /dev/vda2; do /busybox sleep 1; done'
        echo 'exec /busybox switch_root /card /sbin/init'
    } >initrd/init
    chmod +x initrd/init
    find initrd -mindepth 1 -printf '%P\n' | cpio --quiet -D initrd --create -H newc >../initrd
}

unpack_kernel
compile_header_driver
describe_a_pi "${@:2}"
install_debian
make_it_look_like_pi_os
let_the_tests_in
make_initrd
mke2fs -q -F -t ext4 -d card blank.img 6G
mv blank.img .. # last, because it marks the build as whole
cd .. && rm -rf work
