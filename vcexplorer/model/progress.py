"""How far a scene is with its challenge."""

from typing import Any

import msgspec
from msgspec.structs import replace

from vcexplorer.model.challenges.contract import Outcome
from vcexplorer.model.scene import Scene
from vcexplorer.model.settings.common import changed
from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _, authored


def outcome_of(scene: Scene) -> Outcome:
    """Of a scene that has a challenge. The locks come first, then the task, and then the question if there is one."""
    challenge = scene.challenge
    assert challenge
    try:
        broken = challenge.broken_lock(scene)
        outcome = Outcome(False, broken) if broken else challenge.task(scene)
    except InputError as error:
        return Outcome(False, str(error))
    is_answered = not challenge.options or scene.reply == challenge.answer
    if not outcome.met:
        remark = "" if scene.reply is None else _("Your answer is checked once the task is done.")
    elif not is_answered:
        remark = _("Choose an answer.") if scene.reply is None else _("Not that one. Try another.")
    else:
        remark = authored(challenge.because)
    return Outcome(outcome.met and is_answered, f"{outcome.reason} {remark}".strip())


def is_covered(scene: Scene) -> bool:
    """Whether its challenge hides the answers: until an option is chosen or, where there are none, until it is met."""
    if not (scene.challenge and scene.challenge.covered):
        return False
    return scene.reply is None if scene.challenge.options else not outcome_of(scene).met


def refuse_locked(before: Scene, after: Scene) -> None:
    """Raise `InputError` if an edit changes a setting that the challenge locks. Once that is met, anything goes."""
    challenge = before.challenge
    if challenge and challenge == after.challenge and not challenge.broken_lock(before):
        broken = challenge.broken_lock(after)
        if broken and not outcome_of(before).met:
            raise InputError(broken)


_TAGGED = ("set", "challenge")  # Fields of another kind would not mix with those that are there.


def _merged(base: Any, patch: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(patch, dict)):
        return patch
    return base | {key: value if key in _TAGGED else _merged(base.get(key), value) for key, value in patch.items()}


def solved(scene: Scene) -> Scene:
    """With the challenge's own solution laid over it, and its locks put back."""
    challenge = scene.challenge
    if challenge is None:
        return scene
    for path, value in challenge.locked.items():
        scene = changed(scene, path, value)
    fields = msgspec.json.decode(msgspec.json.encode(scene))
    try:
        result = msgspec.convert(_merged(fields, challenge.solution), Scene)
    except msgspec.ValidationError as error:
        raise InputError(_("The solution in this document is damaged: {cause}").format(cause=error)) from None
    result.validate()
    return replace(result, reply=challenge.answer if challenge.options else None)
