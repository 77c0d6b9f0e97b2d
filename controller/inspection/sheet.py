"""The printable inspection sheet: one HTML file that needs nothing else."""

from collections import Counter
from html import escape

from controller.inspection.plot import plot
from controller.inspection.records import Entry, Inspection
from controller.inspection.wording import FINDINGS, LOOKS, OUTCOMES, PURPOSES


def sheet(inspection: Inspection, css: str) -> str:
    title = escape(": ".join(filter(None, [PURPOSES[inspection.purpose], inspection.team])))
    rows = "\n".join(_row(place, entry) for place, entry in enumerate(inspection.listed, 1))
    signers = ("Official", "Coach", "Opposing coach")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{css}</style>
</head>
<body>
<main class="sheet">
<header><h1>{title}</h1><p>Inspection {inspection.number}</p></header>
<dl>{_facts(inspection)}</dl>
<p class="summary">{_summary(inspection)}</p>
{plot(inspection)}
<div class="pair">
<section><h2>Scale</h2><ul>{_scale(inspection)}</ul></section>
<section><h2>Looked at by the official</h2><ul>{_looks(inspection)}</ul></section>
</div>
<table>
<thead><tr><th>Order</th><th>No.</th><th>Figure</th><th class="number">Weight</th><th>Result</th>
<th>All attempts and notes</th></tr></thead>
<tbody>
{rows}
</tbody>
</table>
<footer>
<p>A scale shows weight only. Everything else on this sheet is the official's own finding.</p>
<div class="signatures">{"".join(f"<span>{signer}</span>" for signer in signers)}</div>
</footer>
</main>
</body>
</html>
"""


def _time(at: str) -> str:
    return f'<time datetime="{escape(at)}">{escape(at[:16].replace("T", " "))} UTC</time>'


def _facts(inspection: Inspection) -> str:
    limit_g, finished_at = inspection.limit_g, inspection.finished_at
    heavy_g = limit_g + max(inspection.close_band_g, 0.01)
    facts = {
        "League": escape(inspection.league),
        "Game": escape(inspection.game),
        "Official": escape(inspection.official),
        "Started": _time(inspection.started_at),
        "Finished": _time(finished_at) if finished_at else "Not yet",
        "Limit": f"{limit_g:.2f} g; too heavy from {heavy_g:.2f} g",
    }
    if inspection.purpose == "pre-game":
        over = " <strong>Too many (6.1)</strong>" * (inspection.players > inspection.max_players)
        facts["Players"] = f"{inspection.players}, of {inspection.max_players} allowed{over}"
    return "".join(f"<div><dt>{k}</dt><dd>{text}</dd></div>" for k, text in facts.items() if text)


def _summary(inspection: Inspection) -> str:
    total = len(inspection.listed)
    counts = Counter(entry.outcome for entry in inspection.listed)
    parts = [f"{words}: {counts[key]}" for key, words in OUTCOMES.items() if counts[key]]
    cleared = f"{total - inspection.not_cleared} of {total} cleared"
    return f"<strong>{cleared}</strong>" + "".join(f"<span>{part}</span>" for part in parts)


def _scale(inspection: Inspection) -> str:
    used = [a.scale for entry in inspection.entries for a in entry.attempts]
    calibrated = {calibration.scale for calibration in inspection.calibrations}
    lines = [
        f"Load cell {escape(one.scale)}, calibrated {_time(one.at)} with {one.reference_g:g} g: "
        f"{one.counts_per_g:,.0f} counts a gram, noise {one.noise_g * 1000:.0f} mg."
        for one in inspection.calibrations
    ]
    lines += [
        f"Bench scale {escape(scale)}, on its own calibration."
        for scale in dict.fromkeys(used)
        if scale not in calibrated
    ]
    lines += [
        f"Check {'OK' if check.ok else '<strong>failed</strong>'}, {_time(check.at)}: the "
        f"{check.reference_g:g} g reference read {check.grams:.2f} g."
        for check in inspection.checks
    ] or ["<strong>No check weighing was made.</strong>"]
    return "".join(f"<li>{line}</li>" for line in lines)


def _looks(inspection: Inspection) -> str:
    return "".join(
        f'<li><span class="box" role="img" aria-label="{"Done" if done else "Not done"}">'
        f"{'X' * done}</span>{words}</li>"
        for look, words in LOOKS.items()
        for done in [look in inspection.looked_at]
    )


def _row(place: int, entry: Entry) -> str:
    figure, latest = entry.figure, entry.latest
    about = [figure.position, figure.name, figure.kind * (figure.kind != "player")]
    notes = []
    if len(entry.attempts) > (latest is not None):
        notes.append(", ".join(f"{a.grams:.2f}{' (void)' * a.void}" for a in entry.attempts))
    if latest and latest.zero_unproven:
        notes.append("Zero not checked")
    for ruling in entry.rulings:
        words = "Allowed" if ruling.allowed else "Ruled out"
        lapsed = " (superseded)" * (ruling is not entry.ruling)
        notes.append(": ".join(filter(None, [words + lapsed, ruling.note])))
    notes += [FINDINGS[look] for look in entry.findings]
    return (
        f'<tr class="{"cleared" if entry.cleared else "flagged"}"><td>{place}</td>'
        f"<td>{escape(figure.number)}</td><td>{escape(', '.join(filter(None, about)))}</td>"
        f'<td class="number">{f"{latest.grams:.2f} g" if latest else ""}</td>'
        f'<td class="result">{OUTCOMES[entry.outcome]}</td><td>{escape("; ".join(notes))}</td></tr>'
    )
