"""Rows that are not observations: summaries, "of which" rows, and headings with no numbers."""

import warnings
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from ...arguments import argument
from ...errors import InputError
from ...labels import region
from ...language import N_, _, listing
from .cells import NUMBER, TEXT, Cell, quote, tidy
from .sheet import Sheet
from .vocabulary import ABOVE_PROVINCES, CUE, OF_WHICH, SUMMARY, TOTAL

A_TOTAL = N_("a total or an average of other rows, not an observation")
A_PART = N_("an “of which” row, already counted in the row above")
NO_NUMBERS = N_("a row with no numbers")
IN_DOUBT = ""  # the name of a summary, which a firm could have too: the numbers decide


def cued(names: Sequence[str | None]) -> list[int]:
    """The positions of the names that could mark a summary or a part."""
    pieces = CUE.split("\n ".join(["", *[name or "" for name in names]]).lower())
    rows = sorted(set(np.cumsum([piece.count("\n") for piece in pieces])[1::2] - 1))
    forms = TOTAL, SUMMARY, ABOVE_PROVINCES, OF_WHICH
    return [row for row in rows if any(form.fullmatch(names[row] or "") for form in forms)]


def by_name(block: Sheet) -> Iterator[tuple[int, str, str]]:
    """The position, name and reason of each row whose words show that it is no observation."""
    numeric, worded = block.numeric, block.kinds == TEXT
    empty = ~block.kinds[:, numeric].any(axis=1)
    # A total may also be written in a column of serial numbers, to the left of the names.
    first_words = int((~numeric & worded.any(axis=0)).argmax())
    for column in range(max(first_words + 1, int(numeric.argmax()))):
        rows = np.flatnonzero(worded[:, column] & ~empty).tolist()
        names = [tidy(cell) for cell in block.cells[rows, column]]
        found = {rows[at]: names[at] for at in cued(names)}
        if len(found) == (~empty).sum() > 1:  # "Population, total" in every row marks none of them
            continue
        distinct = len(set(names)) * 2 > len(names)
        provinces = found and sum(region(name) is not None for name in names[:50]) >= 5
        for row, name in found.items():
            most = 2 if TOTAL.fullmatch(name) else 1  # a firm called Total, and the firms' total
            summary = distinct and SUMMARY.fullmatch(name) and names.count(name) <= most
            own, above = (quote(block.cells[at], 9999).count("%") for at in (row, row - 1))
            alike = own == above and (block.kinds[row, numeric] == NUMBER).all()
            if summary or TOTAL.fullmatch(name) or (provinces and ABOVE_PROVINCES.fullmatch(name)):
                yield row, name, IN_DOUBT if summary and name.isascii() and alike else A_TOTAL
            if OF_WHICH.fullmatch(name):
                for part in [row, *_indented_with(row, block.cells[:, column])]:
                    yield part, tidy(block.cells[part, column]), A_PART
    for row in np.flatnonzero(empty & worded.any(axis=1)).tolist():
        yield row, tidy(block.cells[row, worded[row].argmax()]), NO_NUMBERS


def _indented_with(part: int, names: np.ndarray) -> Iterator[int]:
    """Yearbooks mark only the first of several parts, and indent the rest."""
    least = max(_indent(names[part]), _indent(names[part - 1]) + 1)
    for row in range(part + 1, len(names) if part else 0):
        if _indent(names[row]) < least or OF_WHICH.fullmatch(tidy(names[row])):
            break
        yield row


def _indent(name: Cell) -> int:
    return len(text := str(name).replace("\u3000", "  ")) - len(text.lstrip())


def set_aside(table: pd.DataFrame, aside: dict, keeps: Callable, notes: list[str]) -> pd.DataFrame:
    """Drop the rows that their numbers give away, and name all the rows that were left out."""
    in_doubt = [table.index.get_loc(at) for at, (x, why) in aside.items() if not (why or keeps(x))]
    for line in table.index[_by_numbers(table.select_dtypes("number").values, sorted(in_doubt))]:
        word = next((cell for cell in table.loc[line] if isinstance(cell, str)), str(line))
        aside[line] = aside.get(line, [word])[0], A_TOTAL
    found = [(line, word, why) for line, (word, why) in sorted(aside.items()) if not keeps(word)]
    for reason in dict.fromkeys(why for _line, _word, why in found):
        names = [word for _line, word, why in found if why == reason]
        message = _("Set aside {names}: {reason}. To keep it, use {keep}.")
        if reason == IN_DOUBT:
            message = _("Kept {names}: its numbers are no total or average of the other rows.")
        fix = argument("keep", names[:1])
        notes.append(message.format(names=listing(names, 20), reason=_(reason), keep=fix))
    gone = [line for line, _word, why in found if why and line in table.index]
    if len(gone) == len(table):
        message = _("Every row is a total or has no numbers. Use {keep} to read them.")
        raise InputError(message.format(keep=argument("keep", True)))
    return table.drop(index=gone) if gone else table


def _by_numbers(values: np.ndarray, in_doubt: list[int]) -> list[int]:
    """The rows whose numbers are computed from the other rows, whatever they are called."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # empty columns
        found = [row for row in in_doubt if not _is_case(values, row, in_doubt)]
        while len(left := np.delete(np.arange(len(values)), found)) >= 5:
            rest = np.asfortranarray(values[left] if found else values)
            zeroed = np.where(rest == rest, rest, 0)
            # Start from either end, and from any row that holds half of a column's sum.
            half = np.isclose(2 * zeroed.max(0), zeroed.sum(0), 2e-4) & (zeroed.min(0) >= 0)
            halves = set(zeroed[:, half].argmax(axis=0))
            orders: list = [np.s_[::-1], np.s_[:], *(np.r_[at - len(left) : at] for at in halves)]
            tried = (left[o][f(rest[o], zeroed[o])] for f in (_wholes, _statistics) for o in orders)
            if not (more := next((rows.tolist() for rows in tried if len(rows)), None)):
                break
            found += more
    return found


def _is_case(values: np.ndarray, row: int, in_doubt: list[int]) -> bool:
    """Whether a row with a summary's name has the numbers of one more case."""
    own, others = values[row], np.delete(values, in_doubt, axis=0)
    before, _row, after = [-1, *in_doubt, len(values)][in_doubt.index(row) :][:3]
    runs = others, values[before + 1 : row], values[row + 1 : after]
    if ((own >= 0.9 * np.nansum(np.abs(others), axis=0)) & (own > 0)).any():
        return False
    inside = before + 1 < row < after - 1
    for run in (one for one in runs if len(one) > 1):
        total, mean = np.nansum(run, axis=0), np.nanmean(run, axis=0)
        if np.isclose([total, mean], own, rtol=0.01).any(axis=0).mean() > 0.5:
            return False
        # Where summaries stand, a weighted mean lies near the center and a wider total far from it.
        z = np.nanmean(((own - mean) / np.nanstd(run, axis=0)) ** 2) ** 0.5
        if (z < 0.6 and len(in_doubt) > 1 and run is not others) if inside else (z < 0.6 or z > 3):
            return False
    return len(others) > 1


def _last_place(values: np.ndarray) -> np.ndarray:
    """The unit of each number's last digit: 0.01 for 24.76, and 1 for 400."""
    scaled = np.multiply.outer(10.0 ** np.arange(6), values)
    return 10.0 ** -(np.abs(scaled - scaled.round()) > 1e-6).sum(axis=0)


def _wholes(values: np.ndarray, zeroed: np.ndarray) -> list[int]:
    """Rows that add up the rows after them, as provinces do their cities, down the whole table."""
    found, row, after, covered = [], 0, 0, 0
    while row < min(len(values) - 3, after + 3):  # Beijing and Tianjin have no cities under them
        own, run = values[row], zeroed[row + 1 : row + 500]
        sums, high, low = (f.accumulate(run) for f in (np.add, np.maximum, np.minimum))
        lengths = np.arange(1, len(run) + 1)
        if not row:
            run, lengths[-1] = zeroed[1:], len(values) - 1
            sums[-1], high[-1], low[-1] = (run.sum(axis=0), run.max(axis=0), run.min(axis=0))
        error = np.abs(sums - own)
        close = (error <= 1e-3 * np.abs(own)) & (own != 0)
        # Small whole numbers add up by chance. A rate never does, but stays near its cities'.
        telling = close & ((np.abs(own) >= 100) | (own % 1 != 0)) & (np.abs(own) > high * 1.01)
        row += 1
        if telling[2:].any():
            place = _last_place(own)
            exact = telling & (error <= np.outer(lengths**0.5, place) / 2) & (own > 300 * place)
            rates = exact.any(axis=1) & (close | ~(own > high + (high - low) / 2)).all(axis=1)
            fits = rates | ((telling.sum(axis=1) >= 2) & (close.mean(axis=1) >= 0.5))
            if (length := lengths[fits].max(initial=0)) >= 3:
                found.append(row - 1)
                row, after, covered = row + length, row + length, covered + length + 1
    return found if covered >= 0.8 * len(values) else []


def _statistics(values: np.ndarray, zeroed: np.ndarray) -> list[int]:
    """The opening rows, if each is the sum, mean, spread or a quantile of the rows after them."""
    top = values[: min(8, len(values) - 4)]
    n, total = (x.sum(axis=0) - x[: len(top)].cumsum(axis=0) for x in (values == values, zeroed))
    squares = np.einsum("ij,ij->j", zeroed, zeroed) - (zeroed[: len(top)] ** 2).cumsum(axis=0)
    variance = (squares - total**2 / n) / (n - 1)
    moments = [total, total / n, variance**0.5, (variance * (n - 1) / n) ** 0.5, variance]
    rest, upward = values[len(top) :], top[:0:-1]
    ends = [f.accumulate([f.reduce(rest), *upward])[::-1] for f in (np.fmin, np.fmax)]
    statistics = np.stack([*moments, *ends], axis=1)
    error = np.abs(top[:, None] - statistics[:, None])  # by size, row, statistic and column
    close, half = (error <= 0.51 * _last_place(top)[:, None], (top == top).sum(axis=1) / 2)
    # The chance that a case comes as close. Coarse columns, such as ratings, and 0s prove nothing.
    proof, equal = close & (np.abs(top) > 1e-5)[:, None], close.sum(axis=3) > half[:, None]
    chance = np.maximum(error, _last_place(values[:20]).min(axis=0) / 2) / moments[2][:, None, None]
    chance = np.where(proof & (chance < 0.05), chance, 1).prod(axis=3)
    for size in range(len(top), 0, -1):
        sure = ((proof.sum(axis=3) > half[:, None]) & (chance < 1e-4))[size - 1, :size].any(axis=0)
        repeats = (((values[size:] == row).mean(axis=1) > 0.5).any() for row in top[:size])
        if sure[:-2].any() or (sure[-2:].all() and not all(repeats)):  # cases tie for the extremes
            others = [*np.nanquantile(values[size:], [0.25, 0.5, 0.75], axis=0), n[size - 1]]
            also = np.abs(top[:, None] - others) <= 0.51 * _last_place(top)[:, None]
            also[:, -1] |= (top < ends[0][size - 1]) | (top > ends[1][size - 1])  # as a CV would be
            if (equal[size - 1].any(axis=1) | (also.sum(axis=2).max(axis=1) > half))[:size].all():
                return list(range(size))
    return []
