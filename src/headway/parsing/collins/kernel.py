"""CKY over lexicalised items, compiled. `tables.py` says what the arrays hold.

An item is a phrase in the making. It starts as a finished head child, takes modifiers on its RIGHT
until STOP, then on its LEFT until STOP, and is then FINISHED, so a tree is built in only one way.
Two items merge when nothing that comes later could tell them apart. Each cell keeps those within
the beam of its best, by inside probability × a prior.

A context's key is the sum of the keys of its fields, so moving to a more specific level is one
addition. The search knows nothing of frames, gaps or distance: it follows tables made from a story.
A score also takes in the factors of `advice.py`, which in Collins' own models are all 1.
"""

import math
from typing import Any

from headway.compiling import inner, kernel

RIGHT, LEFT, FINISHED = 0, 1, 2
THE_TRACE = 0  # item 0 covers no words, so that it can be attached anywhere
NOTHING = -1
NP_ROOM = 3.0  # NPs with several children get e³ more room in the beam
TOP_ROOM = math.log(100)  # the prior is a poor guide to the root, so the last cell gets more
_SHOWN = math.log(100)  # how far outside the beam an item is still recorded, as pruned
MIX = 0x5851F42D4C957F2D


@kernel
def fill_table(table: Any, keys: Any, values: Any) -> None:
    """Enter values in a hash table whose size is a power of 2."""
    for i in range(len(keys)):
        entry = table[_slot(table, keys[i])]
        entry.key, entry.value = keys[i], values[i]


@kernel
def find_slots(table: Any, keys: Any, slots: Any) -> None:
    """Note where each key is in a hash table."""
    for i in range(len(keys)):
        slots[i] = _slot(table, keys[i])


@inner
def _slot(table: Any, key: int) -> int:
    slot = key & (len(table) - 1)
    while table[slot].key != key and table[slot].key != 0:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@inner
def _has(table: Any, key: int) -> bool:
    return table[_slot(table, key)].key != 0


@inner
def _smooth(table: Any, context: int, outcome: int, lower: float) -> float:
    """λ·e + (1 − λ)·lower. The table has 1 − λ for a context, and λ·e for it with an outcome."""
    entry = table[_slot(table, context)]
    if entry.key == 0:
        return lower
    return table[_slot(table, context + outcome)].value + entry.value * lower


@inner
def _estimate(table: Any, context: int, token: Any, outcome: int, uniform: float) -> float:
    """The usual three levels: a context alone, with the head's tag, and with its word too."""
    p, found = uniform, True
    for field in (0, token.tag, token.word):
        context += field
        entry = table[_slot(table, context)]
        if entry.key == 0:
            break  # what a level has not seen, no more specific one has
        p *= entry.value
        if found:
            entry = table[_slot(table, context + outcome)]
            p, found = p + entry.value, entry.key != 0
    return p


@kernel
def fill_chart(model: Any, chart: Any) -> bool:
    """Fill every cell, narrow spans first. False if the search ran out of room or of work."""
    length, state = len(chart.cells), chart.state[0]
    _weigh_tokens(model, chart)
    for width in range(1, length + 1):
        if width == length:
            state.beam += TOP_ROOM
        for start in range(length - width + 1):
            end = start + width
            state.start, state.end, state.first, state.floor = start, end, state.size, -math.inf
            if width == 1:
                _seed(model, chart, start)
            for split in range(start + 1, end):
                _join(model, chart, chart.cells[start, split], chart.cells[split, end], RIGHT)
                _join(model, chart, chart.cells[split, end], chart.cells[start, split], LEFT)
            _close(model, chart)
            _require(model, chart)
            if state.full or state.work < 0:
                return False
            _prune(chart)
    _choose_root(model, chart)
    return True


@inner
def _weigh_tokens(model: Any, chart: Any) -> None:
    """P(word | tag), and the prior: P(tag) × P(word | tag) × P(category | tag, word)."""
    table, fixed = model.table, model.fixed[0]
    for t in range(1, len(chart.tokens)):
        token = chart.tokens[t]
        context = fixed.word + token.modifier_tag
        token.emission = _smooth(table, context, token.outcome, fixed.word_uniform)
        for c in range(len(model.categories)):
            p = _smooth(table, fixed.prior + token.tag, model.categories[c], 1e-3)
            p = _smooth(table, fixed.prior + token.tag + token.word, model.categories[c], p)
            chart.prior[t, c] = math.log(p * token.tag_share * token.emission + 1e-300)


@inner
def _seed(model: Any, chart: Any, position: int) -> None:
    """An item for each tag that a word may take."""
    for t in range(1, len(chart.tokens)):
        token = chart.tokens[t]
        if token.position == position:
            item = _draft(chart, THE_TRACE)
            item.label, item.head, item.verb, item.first = token.label, t, token.verb, NOTHING
            item.score = token.factor
            _offer(chart, model.labels[token.label].category)


@inner
def _join(model: Any, chart: Any, heads: Any, modifiers: Any, side: int) -> None:
    """Attach each finished item of one cell to each item of its neighbour that is open that way."""
    state = chart.state[0]
    if modifiers[FINISHED] == modifiers[FINISHED + 1] or state.work < 0:
        return
    for h in range(heads[side], heads[side + 1]):
        head = chart.items[chart.kept[h]]
        plan = model.plans[head.plan]
        room = NP_ROOM if plan.is_np else 0
        if chart.mask[state.start, state.end, plan.category, side]:
            for m in range(modifiers[FINISHED], modifiers[FINISHED + 1]):
                at_best = head.merit + chart.items[chart.kept[m]].score + room
                state.work -= 1 if at_best >= state.floor else 0.05
                if at_best >= state.floor:
                    _attach(model, chart, chart.kept[h], chart.kept[m])


@inner
def _attach(model: Any, chart: Any, h: int, m: int) -> None:
    """Give an open item one more modifier."""
    table, fixed, head, modifier = model.table, model.fixed[0], chart.items[h], chart.items[m]
    plan, label = model.plans[head.plan], model.labels[modifier.label]
    frame = model.next_frame[plan.has_gap, head.frame, modifier.label]
    if frame == NOTHING:
        return
    token, anchor = chart.tokens[modifier.head], chart.tokens[head.anchor]
    outcome = label.modifier + token.modifier_tag
    link = plan.context[head.phase] + model.labels[head.previous].head
    seen = fixed.seen + link + (outcome if fixed.seen_tags else label.modifier)
    if fixed.seen and not _has(table, seen):
        return
    rule = head.rule * MIX + label.rule if fixed.seen_rules and label.rule else head.rule
    if fixed.seen_rules and not _has(table, rule):
        return

    context = link + model.distances[head.distance].key + model.frames[head.frame].key
    p = _estimate(table, context, anchor, outcome, _uniform(model, head))
    context += outcome + fixed.word
    word, vague = token.emission, context + (0 if plan.base else anchor.tag)
    if _has(table, vague):
        word = _smooth(table, vague, token.outcome, word)
        word = _smooth(table, context + anchor.tag + anchor.word, token.outcome, word)
    if p * word == 0:
        return

    item = _draft(chart, h)
    item.second, item.frame, item.rule = m, frame, rule
    item.score += modifier.score + math.log(p * word)
    if m != THE_TRACE:
        item.score += chart.head_factors[token.position, chart.tokens[head.head].position]
        item.bracketed = False
    item.room = NP_ROOM if plan.is_np else 0
    item.distance = model.next_distance[head.distance, modifier.label, modifier.verb]
    item.comma = head.comma or (token.comma and not plan.free_commas)
    if not plan.base:
        item.verb = head.verb | modifier.verb
    elif not label.separator:
        item.previous, item.anchor = modifier.label, modifier.head
    _offer(chart, plan.category)


@inner
def _uniform(model: Any, item: Any) -> float:
    may_stop = model.distances[item.distance].may_stop[item.phase]
    return model.frames[item.frame].uniform[may_stop]


@inner
def _close(model: Any, chart: Any) -> None:
    """Take the steps that cover no new word, until none improves the cell."""
    state, changed = chart.state[0], True
    while changed and not state.full:
        changed, i = False, state.first
        while i < state.size:
            item = chart.items[i]
            if item.fresh and item.merit + item.room >= state.floor:
                item.fresh, changed = False, True
                if item.phase == FINISHED:
                    _project(model, chart, i)
                elif item.frame == 0:
                    _stop(model, chart, i)
                else:
                    _attach(model, chart, i, THE_TRACE)
            i += 1


@inner
def _require(model: Any, chart: Any) -> None:
    """Where a phrase is required, start the cell afresh from the finished items that are one."""
    state = chart.state[0]
    for r in range(len(chart.required)):
        if chart.required[r, 0] == state.start and chart.required[r, 1] == state.end:
            first, state.first, state.floor = state.first, state.size, -math.inf
            for i in range(first, state.first):
                item = chart.items[i]
                if item.phase == FINISHED and item.first != NOTHING:
                    category = model.labels[item.label].category
                    if chart.accepted[r, category]:
                        chart.items[state.size] = item
                        _offer(chart, category)
            _close(model, chart)


@inner
def _project(model: Any, chart: Any, i: int) -> None:
    """Make a finished item the head child of each phrase that it could head."""
    child, state = chart.items[i], chart.state[0]
    label, token = model.labels[child.label], chart.tokens[child.head]
    for number in range(label.plans[0], label.plans[1]):
        plan = model.plans[number]
        at_best = child.score + chart.prior[child.head, plan.category]
        if chart.mask[state.start, state.end, plan.category, RIGHT] and at_best >= state.floor:
            p = max(_head(model, plan, token, 0), _head(model, plan, token, 1))
            p *= _estimate(model.table, plan.gap_context, token, plan.gap, plan.gap_uniform)
            if p > 0 and at_best + math.log(p) >= state.floor:
                _open(model, chart, i, number, RIGHT, p, plan.rule)


@inner
def _head(model: Any, plan: Any, token: Any, variant: int) -> float:
    """P(H | P, t, w), the only choice that sees whether P is a complement.

    So X and X-C share their open items, which carry the better of the two until they finish.
    """
    if plan.labels[variant] == NOTHING:
        return 0.0
    return _estimate(model.table, plan.head_context[variant], token, plan.head, plan.head_uniform)


@inner
def _open(model: Any, chart: Any, i: int, number: int, side: int, p: float, rule: int) -> None:
    """Begin one side of a phrase, with each frame that it could have."""
    plan, source = model.plans[number], chart.items[i]
    token = chart.tokens[source.head]
    for option in range(plan.first_frame[side], plan.last_frame[side]):
        frame = model.frames[model.frame_options[option]]
        context, uniform = plan.frame_context[side], plan.frame_uniform
        both = p * _estimate(model.table, context, token, frame.outcome, uniform)
        if both > 0:
            item = _draft(chart, i)
            item.score += math.log(both)
            item.plan, item.phase, item.rule, item.label = number, side, rule, NOTHING
            item.previous, item.anchor, item.distance = plan.child, source.head, plan.distance
            item.frame = frame.with_gap if plan.gap_side == side else model.frame_options[option]
            if side == RIGHT:
                item.room, item.verb = 0, 0 if plan.base else source.verb
            _offer(chart, plan.category)


@inner
def _stop(model: Any, chart: Any, i: int) -> None:
    """End one side with STOP. After the right comes the left, and after that the phrase is done."""
    source, state, fixed = chart.items[i], chart.state[0], model.fixed[0]
    plan, side, token = model.plans[source.plan], source.phase, chart.tokens[source.head]
    distance = model.distances[source.distance]
    rule = source.rule * MIX + fixed.stop if fixed.seen_rules else source.rule
    if (
        not (
            distance.may_stop[side] and chart.mask[state.start, state.end, plan.category, side + 1]
        )
        or (source.comma and not chart.pauses[state.end])
        or (fixed.seen_rules and not _has(model.table, rule))
    ):
        return
    context = plan.context[side] + model.labels[source.previous].head
    context += distance.key + model.frames[source.frame].key
    anchor = chart.tokens[source.anchor]
    p = _estimate(model.table, context, anchor, fixed.stop, _uniform(model, source))
    if side == RIGHT:
        _open(model, chart, i, source.plan, side + 1, p, rule)
        return
    heads = (_head(model, plan, token, 0), _head(model, plan, token, 1))
    for variant in range(2):
        if p * heads[variant] > 0:
            item = _draft(chart, i)
            item.score += math.log(p * heads[variant] / max(heads))
            item.label, item.phase, item.comma = plan.labels[variant], FINISHED, False
            item.plan = item.previous = item.anchor = item.distance = item.rule = 0
            _bracket(item, chart.phrase_factors[state.start, state.end - 1])
            _offer(chart, plan.category)


@inner
def _bracket(item: Any, factor: float) -> None:
    """A span's factor counts only once, or a loop of unary rules could gain without end."""
    if factor and not item.bracketed:
        item.score, item.bracketed = item.score + factor, True


@inner
def _draft(chart: Any, source: int) -> Any:
    """A copy of an item in the first free place, to be altered and then offered."""
    state = chart.state[0]
    chart.items[state.size] = chart.items[source]
    item = chart.items[state.size]
    item.first, item.second, item.start, item.end = source, NOTHING, state.start, state.end
    return item


@inner
def _offer(chart: Any, category: int) -> None:
    """Add the draft to the cell, unless the cell has its equal with a better score."""
    state, slots = chart.state[0], chart.slots
    item = chart.items[state.size]
    item.merit = item.score + chart.prior[item.head, category]
    if item.merit + item.room < state.floor - _SHOWN and item.first != NOTHING:
        return
    state.floor = max(state.floor, item.merit - state.beam)
    item.fresh, item.signature = True, _signature(item)
    slot = (item.signature >> 32) & (len(slots) - 1)
    while slots[slot] >= state.first:  # what earlier cells left behind counts as free
        rival = chart.items[slots[slot]]
        if rival.signature == item.signature:
            if item.score > rival.score:
                chart.items[slots[slot]] = item
            return
        slot = (slot + 1) & (len(slots) - 1)
    if state.size + 1 == len(chart.items) or 2 * (state.size - state.first) > len(slots):
        state.full = True
    else:
        slots[slot] = state.size
        state.size += 1


@inner
def _signature(item: Any) -> int:
    """All that later steps can see of an item, hashed to 64 bits."""
    labels = (item.label + 1) | item.previous << 16 | item.frame << 32 | item.distance << 48
    flags = item.phase << 52 | item.verb << 54 | int(item.comma) << 55
    flags |= int(item.bracketed) << 56
    places = item.head | item.anchor << 16 | item.plan << 32
    mixed = (labels | flags) * MIX
    return ((mixed ^ (mixed >> 29)) + places + item.rule) * MIX


@inner
def _prune(chart: Any) -> None:
    """List the items that the cell keeps, phase by phase."""
    state = chart.state[0]
    cell = chart.cells[state.start, state.end]
    for phase in range(FINISHED + 1):
        cell[phase] = state.kept
        for i in range(state.first, state.size):
            item = chart.items[i]
            item.kept = item.merit + item.room >= state.floor or item.first == NOTHING
            if item.kept and item.phase == phase:
                chart.kept[state.kept] = i
                state.kept += 1
    cell[FINISHED + 1], cell[FINISHED + 2], cell[FINISHED + 3] = state.kept, state.first, state.size


@inner
def _choose_root(model: Any, chart: Any) -> None:
    """Add the root's two choices to each item over the whole sentence, and note the best."""
    state, fixed = chart.state[0], model.fixed[0]
    for i in range(state.first, state.size):
        item = chart.items[i]
        if item.phase == FINISHED and model.labels[item.label].may_be_root:
            token = chart.tokens[item.head]
            outcome = model.labels[item.label].modifier + token.modifier_tag
            p = _smooth(model.table, fixed.root, outcome, fixed.root_uniform)
            p *= _smooth(model.table, fixed.root_word + outcome, token.outcome, token.emission)
            score = item.score + chart.head_factors[token.position, token.position]
            if p > 0 and score + math.log(p) > state.logprob:
                state.root, state.logprob = i, score + math.log(p)
