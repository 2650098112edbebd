"""A profile's overview as an image: each error code in each group, coloured by its contrast."""

import textwrap
from importlib.metadata import version

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from errmine.labels import short_list
from errmine.profiles.profile import Profile
from errmine.profiles.rows import SIGNIFICANT, SMALL_GROUP, Group, Row
from errmine.render import profile_terms
from errmine.render.plain import visible
from errmine.render.plots import BLUE, ORANGE, image
from errmine.render.provenance import Provenance

_MAX_GROUPS = 60
_CELL_WIDTH, _CELL_HEIGHT = 0.6, 0.24  # inches
_CHARACTERS_PER_INCH = 17  # of the caption
_FULL_COLOUR = 1.5  # the log ratio at which a cell's colour is strongest


def as_svg(profile: Profile, provenance: Provenance) -> bytes:
    """The overview as a drawing, whose text can be edited."""
    return overview(profile, provenance, "svg")


def as_png(profile: Profile, provenance: Provenance) -> bytes:
    """The overview as a picture."""
    return overview(profile, provenance, "png")


def overview(profile: Profile, provenance: Provenance, image_format: str) -> bytes:
    folded = profile_terms.folded(profile)
    largest = sorted((group for group in profile.groups if group not in folded), key=lambda group: -group.words)
    groups = [group for group in profile.groups if group in largest[:_MAX_GROUPS]]
    codes = [[row for row in profile.rows_by_group[group.name] if _is_error_code(row)] for group in groups]
    table = sorted(zip(*codes, strict=True), key=lambda rows: -sum(row.count for row in rows))

    def draw(figure: Figure) -> None:
        width = max(_CELL_WIDTH * len(groups), 3)
        figure.set_size_inches(width, _CELL_HEIGHT * max(len(table), 1))
        axes = figure.add_axes((0, 0, 1, 1))
        _draw_cells(axes, table, groups)
        axes.set_title(f"Errors {profile_terms.error_unit(profile)}", loc="left", fontsize=11, fontweight="bold")
        caption = textwrap.fill(_caption(profile, provenance, groups), int(_CHARACTERS_PER_INCH * width))
        axes.annotate(caption, (0, 0), (0, -10), "axes fraction", "offset points", va="top", size=7, color="#444")

    return image(draw, image_format, dpi=200)


def _is_error_code(row: Row) -> bool:
    return row.level == "code" and row.type.is_error


def _draw_cells(axes: Axes, table: list[tuple[Row, ...]], groups: list[Group]) -> None:
    for y, rows in enumerate(table):
        for x, row in enumerate(rows):
            ratio, value = row.log_ratio or 0, profile_terms.measure(row).value
            strength = min(abs(ratio) / _FULL_COLOUR, 1) * (0.7 if row.is_contrast else 0.15)
            colour = to_rgba(ORANGE if ratio > 0 else BLUE, strength)
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=colour, edgecolor="white"))
            arrow = ("▲" if ratio > 0 else "▼") if row.is_contrast else ""
            text = f"{value:.{2 if value < 1 else 1}f}{arrow}" if value else "0"
            axes.text(x, y, text, ha="center", va="center", size=8, weight="bold" if row.is_contrast else "normal")
    names = [visible(group.name) + " †" * group.is_small for group in groups]
    axes.set_xticks(range(len(groups)), names, rotation=40, ha="left", rotation_mode="anchor")
    axes.set_yticks(range(len(table)), [rows[0].label for rows in table])
    axes.set(xlim=(-0.5, len(groups) - 0.5), ylim=(max(len(table), 1) - 0.5, -0.5), frame_on=False)
    axes.tick_params(length=0, labelsize=8, labeltop=True, labelbottom=False)


def _caption(profile: Profile, provenance: Provenance, shown: list[Group]) -> str:
    facts = [f"{profile_terms.size(profile)}.", profile_terms.comparison(profile)]
    if profile.compared_with:
        facts.append(f"▲ is more and ▼ is less, where q < {SIGNIFICANT}.")
    if any(group.is_small for group in shown):
        facts.append(f"† has fewer than {SMALL_GROUP} writers.")
    if left_out := [group.name for group in profile.groups if group not in shown]:
        facts.append(f"The smallest groups are not shown: {short_list(left_out)}.")
    if profile.failures:
        facts.append(f"Not read: {short_list(failure.id for failure in profile.failures)}.")
    return visible(" ".join([*facts, provenance.corpus(), provenance.method(), f"errmine {version('errmine')}."]))
