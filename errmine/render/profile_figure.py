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
_CONTRAST_OPACITY, _CHANCE_OPACITY = 0.7, 0.15  # of that colour, for a significant difference and for any other
_LEAST_WIDTH = 3  # inches


def as_svg(profile: Profile, provenance: Provenance) -> bytes:
    """The overview as a drawing, whose text can be edited."""
    return overview(profile, provenance, "svg")


def as_png(profile: Profile, provenance: Provenance) -> bytes:
    """The overview as a picture."""
    return overview(profile, provenance, "png")


def overview(profile: Profile, provenance: Provenance, image_format: str) -> bytes:
    """A grid with a column for each of the largest groups, and a row for each error code, commonest first."""
    folded = profile_terms.folded(profile)
    largest = sorted((group for group in profile.groups if group not in folded), key=lambda group: -group.words)
    groups = [group for group in profile.groups if group in largest[:_MAX_GROUPS]]
    columns = [[row for row in profile.rows_by_group[group.name] if row.is_error_code] for group in groups]
    table = sorted(zip(*columns, strict=True), key=lambda rows: -sum(row.count for row in rows))

    def draw(figure: Figure) -> None:
        width = max(_CELL_WIDTH * len(groups), _LEAST_WIDTH)
        figure.set_size_inches(width, _CELL_HEIGHT * max(len(table), 1))
        axes = figure.add_axes((0, 0, 1, 1))
        _draw_grid(axes, table, groups)
        axes.set_title(f"Errors {profile_terms.error_unit(profile)}", loc="left", fontsize=11, fontweight="bold")
        caption = textwrap.fill(_caption(profile, provenance, groups), int(_CHARACTERS_PER_INCH * width))
        axes.annotate(caption, (0, 0), (0, -10), "axes fraction", "offset points", va="top", size=7, color="#444")

    return image(draw, image_format, dpi=200)


def _draw_cell(axes: Axes, x: int, y: int, row: Row) -> None:
    """The row's value, on orange if it is more than the comparison's and on blue if less. A contrast has an arrow."""
    strength = min(abs(row.log_ratio or 0) / _FULL_COLOUR, 1)
    opacity = strength * (_CONTRAST_OPACITY if row.is_contrast else _CHANCE_OPACITY)
    colour = to_rgba(ORANGE if row.is_more else BLUE, opacity)
    axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=colour, edgecolor="white"))

    value = profile_terms.measure(row).value
    digits = 2 if value < 1 else 1
    arrow = "▲" if row.is_more else "▼"
    text = f"{value:.{digits}f}{arrow if row.is_contrast else ''}" if value else "0"
    axes.text(x, y, text, ha="center", va="center", size=8, weight="bold" if row.is_contrast else "normal")


def _draw_grid(axes: Axes, table: list[tuple[Row, ...]], groups: list[Group]) -> None:
    for y, rows in enumerate(table):
        for x, row in enumerate(rows):
            _draw_cell(axes, x, y, row)
    names = [visible(f"{group.name} †" if group.is_small else group.name) for group in groups]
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
