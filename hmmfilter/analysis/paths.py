"""An explanation as plain data: the best steps into each word, and where a proposed path loses."""

from hmmfilter.analysis.export import Figures
from hmmfilter.pipeline.explanation import Explanation, Reasons, Rival
from hmmfilter.search.trace import Move

PARTS = ("transition", "emission")
TIE = 1e-6  # scores that differ by less are equal


def describe_word(reasons: Reasons, top: int) -> Figures:
    """The winning step leads, though another may be ahead until later words are weighed."""
    others = [step for step in reasons.options if step.tag != reasons.step.tag]
    return {
        "word": reasons.word,
        "tag": reasons.step.tag,
        "confidence": reasons.confidence,
        "known": reasons.known,
        "origin": reasons.origin,
        "source": reasons.source,
        "evidence": [{"feature": feature, "weight": weight} for feature, weight in reasons.evidence],
        "candidates": [step._asdict() for step in [reasons.step, *others[: top - 1]]],
    }


def compare(winner: list[Move], rival: Rival) -> Figures:
    """A loss is the winner's part less the proposed path's, so it is negative where that path is better."""
    steps: list[Figures] = []
    candidates = [*rival.candidates, True]  # the end is always one
    for best, own, candidate in zip(winner, rival.steps, candidates, strict=True):
        lost = {"transition": best.transition - own.transition, "emission": best.emission - own.emission}
        steps.append({**own._asdict(), "candidate": candidate, "loss": lost})
    loss = {part: sum(step["loss"][part] for step in steps) for part in PARTS}
    blame = max(PARTS, key=loss.__getitem__) if sum(loss.values()) > TIE else None
    return {
        "tags": [step.tag for step in rival.steps[:-1]],
        "score": rival.steps[-1].score,
        "loss": loss,
        "blame": blame,
        "position": max(range(len(steps)), key=lambda at: steps[at]["loss"][blame]) if blame else None,
        "steps": steps,
    }


def describe(explanation: Explanation, top: int) -> Figures:
    winner = [*(reasons.step for reasons in explanation.words), explanation.end]
    return {
        "words": [reasons.word for reasons in explanation.words],
        "tags": [step.tag for step in winner[:-1]],
        "score": explanation.end.score,
        **{part: sum(getattr(step, part) for step in winner) for part in PARTS},
        "lattice": [describe_word(reasons, top) for reasons in explanation.words],
        "end": explanation.end._asdict(),
        "proposed": compare(winner, explanation.rival) if explanation.rival else None,
    }
