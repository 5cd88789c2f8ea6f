"""The search of `cky.py`, compiled, step for step. `search/records.py` says what the arrays hold.

In place of the story it asks tables, which `search/tables.py` makes by asking the story. A context
is a key for each field, and a level's key is the sum of those that it keeps.

Three things save time that the plain search does not save. X and X-C share their open items. An
item is not built if it could not reach the beam. And the shortcuts of the settings are built in.
An inside score also takes in the factors of `advice.py`, which in Collins' own models are all 1.

The steps are `inlined`, since passing `model` and `chart` would cost more than most of them do.
"""

import math
from typing import Any

from headway.compiling import inlined, inner, kernel

RIGHT, LEFT, FINISHED = 0, 1, 2
HEAD, GAP, FRAME, MODIFIER, WORD, ROOT, ROOT_WORD = 0, 1, 2, 4, 5, 7, 8  # their places in CLASSES
THE_TRACE = 0  # item 0 covers no words, so that it can be attached anywhere
NOTHING = -1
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
    slot = _place(table, key)
    while table[slot].key != key and table[slot].key != 0:
        slot = _place(table, slot + 1)
    return slot


@inner
def _place(array: Any, bits: int) -> int:
    """The low bits as an index into an array whose size is a power of 2."""
    return bits & (len(array) - 1) & 0xFFFFFFFF  # the last shows Numba that it is not negative


@inner
def _look_up(table: Any, key: int) -> float:
    """A key's value, or NaN. The small sieve spares most missing keys a slow read of memory."""
    if not table.sieve[_place(table.sieve, key >> 38)] >> ((key >> 32) & 63) & 1:
        return math.nan
    entry = table.entries[_slot(table.entries, key)]
    return entry.value if entry.key != 0 else math.nan


@inner
def _smooth(table: Any, context: int, outcome: int, lower: float) -> float:
    """λ·e + (1 − λ)·lower. The table has 1 − λ for a context, and λ·e for it with an outcome."""
    rest = _look_up(table, context)
    if math.isnan(rest):
        return lower
    share = _look_up(table, context + outcome)
    return rest * lower + (0.0 if math.isnan(share) else share)


@inner
def _estimate(table: Any, levels: Any, context: Any, outcome: int, uniform: float) -> float:
    """`BackOff.estimate`. The context has a key for each of the `FIELDS` of `records.py`."""
    e, found = uniform, True
    for level in levels:
        key = level.key
        if key == 0:
            break
        for field in range(len(context)):
            key += context[field] & level.keeps[field]
        rest = _look_up(table, key)
        if not math.isnan(rest):
            share = _look_up(table, key + outcome) if found else math.nan
            e = rest * e + (0.0 if math.isnan(share) else share)
            found = found and not (level.nested and math.isnan(share))
        elif level.nested:
            break  # what this level has not seen, no more specific one has
    return e


@inner
def _has(table: Any, key: int) -> bool:
    return not math.isnan(_look_up(table, key))


@inlined
def _recall(chart: Any, key: int) -> Any:
    """The place for a figure that many cells will ask for. It is NaN until it is worked out."""
    entry = chart.memory[_place(chart.memory, key >> 32)]
    if entry.key != key:
        entry.key, entry.value = key, math.nan
    return entry


@inlined
def _remembered(
    model: Any, chart: Any, parameter: int, state: int, context: Any, outcome: int, uniform: float
) -> float:
    """`_estimate`, with a cache as in the plain search."""
    key = outcome + (parameter << 16 | state) * MIX
    for part in context:
        key += part
    p = _recall(chart, key)
    if math.isnan(p.value):
        p.value = _estimate(model.table, model.levels[parameter, state], context, outcome, uniform)
    return p.value


@inner
def _of_head(parent: int, head: int, token: Any) -> Any:
    """The context of a choice in a phrase's plan."""
    return 0, 0, parent, 0, head, 0, token.tag, token.word


@inlined
def _of_modifier(model: Any, chart: Any, item: Any, tag: int, label: int) -> Any:
    """The context of an open item's next modifier and, given its tag and label, of its word."""
    parent, side = model.plans[item.plan].parent, model.fixed[0].sides[item.phase]
    head, frame = model.labels[item.previous].head, model.frames[item.frame].key
    anchor = chart.tokens[item.anchor]
    return tag, label, parent, side, head, frame, anchor.tag, anchor.word


@kernel
def fill_chart(model: Any, chart: Any) -> bool:
    """Fill every cell, narrow spans first. False if the search ran out of room or of work."""
    length, now = len(chart.cells), chart.progress[0]
    _weigh_tokens(model, chart)
    for width in range(1, length + 1):
        if width == length:
            now.beam += model.fixed[0].top_bonus
        for start in range(length - width + 1):
            end = start + width
            now.start, now.end, now.first, now.floor = start, end, now.size, -math.inf
            if width == 1:
                _seed(model, chart, start)
            right, left = _is_allowed(chart, RIGHT), _is_allowed(chart, LEFT)
            for split in range(start + 1, end):
                if right:
                    _join(model, chart, chart.cells[start, split], chart.cells[split, end], RIGHT)
                if left:
                    _join(model, chart, chart.cells[split, end], chart.cells[start, split], LEFT)
            _unary_closure(model, chart)
            for r in range(len(chart.required)):
                if chart.required[r, 0] == start and chart.required[r, 1] == end:
                    _require(model, chart, chart.accepted[r])
                    _unary_closure(model, chart)
            if now.full or now.work < 0:
                return False
            _prune(chart)
    _choose_root(model, chart)
    return not now.full


@inner
def _weigh_tokens(model: Any, chart: Any) -> None:
    """The prior of `search/prior.py`, for each token and category."""
    table, fixed = model.table, model.fixed[0]
    for t in range(1, len(chart.tokens)):
        token = chart.tokens[t]
        context = fixed.word + token.modifier_tag
        emission = _smooth(table, context, token.outcome, fixed.word_uniform)
        for c in range(len(model.categories)):
            p = _smooth(table, fixed.prior + token.tag, model.categories[c], 1e-3)
            p = _smooth(table, fixed.prior + token.tag + token.word, model.categories[c], p)
            chart.prior[t, c] = math.log(p * token.tag_share * emission + 1e-300)


@inlined
def _seed(model: Any, chart: Any, position: int) -> None:
    """An item for each tag that a word may take."""
    for t in range(1, len(chart.tokens)):
        token = chart.tokens[t]
        if token.position == position:
            item = _draft(chart, THE_TRACE)
            item.label, item.head, item.verb, item.back = token.label, t, token.verb, NOTHING
            item.inside = token.factor
            _add_item(chart, model.labels[token.label].category)


@inlined
def _is_allowed(chart: Any, side: int) -> bool:
    """Does the mask let any phrase be open on this side, in this cell?"""
    now, allowed = chart.progress[0], False
    for category in range(chart.mask.shape[2]):
        allowed |= chart.mask[now.start, now.end, category, side]
    return allowed


@inlined
def _join(model: Any, chart: Any, heads: Any, modifiers: Any, side: int) -> None:
    """Attach each finished item of one cell to each item of its neighbour that is open that way."""
    now = chart.progress[0]
    if modifiers[FINISHED] == modifiers[FINISHED + 1] or now.work < 0:
        return
    finished = chart.kept[modifiers[FINISHED] : modifiers[FINISHED + 1]]
    for h in chart.kept[heads[side] : heads[side + 1]]:
        head = chart.items[h]
        plan = model.plans[head.plan]
        if chart.mask[now.start, now.end, plan.category, side]:
            seen = model.seen[_link(model, head)]
            frames = model.next_frame[plan.has_gap, head.frame]
            hopeful, at_best = 0, head.merit + plan.bonus
            for m in finished:
                label, has_hope = chart.items[m].label, at_best + chart.items[m].inside >= now.floor
                hopeful += has_hope
                if has_hope & seen[label] & (frames[label] != NOTHING):  # one branch, not three
                    _attach(model, chart, h, m)
            now.work -= hopeful + 0.05 * (len(finished) - hopeful)


@inlined
def _link(model: Any, item: Any) -> int:
    """The row of `model.seen` that says which labels an open item may try as modifiers."""
    return model.links[model.plans[item.plan].category, item.phase, item.previous]


@inlined
def _attach(model: Any, chart: Any, h: int, m: int) -> None:
    """Give an open item one more modifier."""
    head, modifier, now = chart.items[h], chart.items[m], chart.progress[0]
    plan = model.plans[head.plan]
    frame = model.next_frame[plan.has_gap, head.frame, modifier.label]
    if frame == NOTHING:
        return
    step = _recall(chart, _scrambled(head.signature) + modifier.signature)
    if math.isnan(step.value):
        step.value = _modifier_score(model, chart, head, modifier, m == THE_TRACE)
    if head.merit + modifier.inside + step.value + plan.bonus <= now.floor - _SHOWN:
        return

    item, label = _draft(chart, h), model.labels[modifier.label]
    item.modifier, item.frame, item.rule = m, frame, _rule_with(model, head, label.rule)
    item.inside += modifier.inside + step.value
    item.bonus, item.bracketed = plan.bonus, head.bracketed and m == THE_TRACE
    item.state = model.next_state[head.state, modifier.label, modifier.verb]
    item.comma = head.comma or (chart.tokens[modifier.head].comma and not plan.free_commas)
    if not plan.base:
        item.verb = head.verb | modifier.verb
    elif not label.separator:
        item.previous, item.anchor = modifier.label, modifier.head
    _add_item(chart, plan.category)


@inlined
def _modifier_score(model: Any, chart: Any, head: Any, modifier: Any, is_trace: bool) -> float:
    """log P(label, tag) + log P(word). It depends only on the two items' signatures."""
    table, fixed = model.table, model.fixed[0]
    label, token = model.labels[modifier.label], chart.tokens[modifier.head]
    outcome = label.modifier + token.modifier_tag
    context = _of_modifier(model, chart, head, token.modifier_tag, label.modifier)
    tagged = fixed.seen_tags + context[2] + context[3] + context[4] + outcome
    if fixed.seen_tags and not _has(table, tagged):
        return -math.inf
    if fixed.seen_rules and not _has(table, _rule_with(model, head, label.rule)):
        return -math.inf
    levels = model.levels[MODIFIER, head.state]
    p, factor = _estimate(table, levels, context, outcome, _uniform(model, head)), 0.0
    if not is_trace:
        levels = model.levels[WORD + model.plans[head.plan].base, head.state]
        p *= _estimate(table, levels, context, token.outcome, fixed.word_uniform)
        factor = chart.head_factors[token.position, chart.tokens[head.head].position]
    return math.log(p) + factor if p > 0 else -math.inf


@inlined
def _rule_with(model: Any, item: Any, step: int) -> int:
    """With `seen_rules`, the key of an item's rule so far, and one more step of it."""
    return item.rule * MIX + step if model.fixed[0].seen_rules and step else item.rule


@inlined
def _uniform(model: Any, item: Any) -> float:
    may_stop = model.may_stop[item.state, item.phase]
    return model.frames[item.frame].uniform[may_stop]


@inner
def _unary_closure(model: Any, chart: Any) -> None:
    """Take the steps that cover no new word, until none improves the cell."""
    now, changed = chart.progress[0], True
    while changed and not now.full:
        changed, i = False, now.first
        while i < now.size:
            item = chart.items[i]
            if item.fresh and item.merit + item.bonus >= now.floor:
                item.fresh, changed = False, True
                if item.phase == FINISHED:
                    _project(model, chart, i)
                elif item.frame == 0:
                    _stop(model, chart, i)
                elif model.seen[_link(model, item), chart.items[THE_TRACE].label]:
                    _attach(model, chart, i, THE_TRACE)
            i += 1


@inlined
def _require(model: Any, chart: Any, accepted: Any) -> None:
    """Where a phrase is required, start the cell afresh from the finished items that are one."""
    now = chart.progress[0]
    first, now.first, now.floor = now.first, now.size, -math.inf
    for i in range(first, now.first):
        item = chart.items[i]
        if item.phase == FINISHED and item.back != NOTHING:
            category = model.labels[item.label].category
            if accepted[category]:
                chart.items[now.size] = item
                _add_item(chart, category)


@inlined
def _project(model: Any, chart: Any, i: int) -> None:
    """Make a finished item the head child of each phrase that it could head."""
    child, now = chart.items[i], chart.progress[0]
    label, token = model.labels[child.label], chart.tokens[child.head]
    for number in range(label.plans[0], label.plans[1]):
        plan = model.plans[number]
        at_best = child.inside + chart.prior[child.head, plan.category]
        if chart.mask[now.start, now.end, plan.category, RIGHT] and at_best >= now.floor:
            p = max(_head(model, chart, plan, token, 0), _head(model, chart, plan, token, 1))
            if plan.has_gap:
                levels, context = model.levels[GAP, 0], _of_head(plan.parent, plan.head, token)
                p *= _estimate(model.table, levels, context, plan.gap_outcome, plan.gap_uniform)
            if p > 0 and at_best + math.log(p) >= now.floor:
                _open_side(model, chart, i, number, RIGHT, p, plan.rule)


@inlined
def _head(model: Any, chart: Any, plan: Any, token: Any, variant: int) -> float:
    """P(H | P, t, w), the only choice that sees whether P is a complement.

    So X and X-C share their open items, which carry the better of the two until they finish.
    """
    if plan.labels[variant] == NOTHING:
        return 0.0
    context = _of_head(plan.label_keys[variant], 0, token)
    return _remembered(model, chart, HEAD, 0, context, plan.head_outcome, plan.head_uniform)


@inlined
def _open_side(model: Any, chart: Any, i: int, number: int, side: int, p: float, rule: int) -> None:
    """Begin one side of a phrase, with each frame that it could have."""
    plan, source, uniform = model.plans[number], chart.items[i], model.fixed[0].frame_uniform
    context = _of_head(plan.parent, plan.head, chart.tokens[source.head])
    for option in range(plan.first_frame[side], plan.last_frame[side]):
        frame, both = model.frames[model.frame_options[option]], p
        if plan.has_frames:
            both *= _remembered(model, chart, FRAME + side, 0, context, frame.outcome, uniform)
        if both > 0:
            item = _draft(chart, i)
            item.inside += math.log(both)
            item.plan, item.phase, item.rule, item.label = number, side, rule, 0
            item.previous, item.anchor, item.state = plan.child, source.head, plan.state
            item.frame = frame.with_gap if plan.gap_side == side else model.frame_options[option]
            if side == RIGHT:
                item.bonus, item.verb = 0, 0 if plan.base else source.verb
            _add_item(chart, plan.category)


@inlined
def _stop(model: Any, chart: Any, i: int) -> None:
    """End one side with STOP. After the right comes the left, and after that the phrase is done."""
    source, now, fixed = chart.items[i], chart.progress[0], model.fixed[0]
    plan, side, token = model.plans[source.plan], source.phase, chart.tokens[source.head]
    rule = _rule_with(model, source, fixed.stop)
    if (
        not model.may_stop[source.state, side]
        or not chart.mask[now.start, now.end, plan.category, side + 1]
        or (source.comma and not chart.pauses[now.end])
        or (fixed.seen_rules and not _has(model.table, rule))
    ):
        return
    context, uniform = _of_modifier(model, chart, source, 0, 0), _uniform(model, source)
    p = _remembered(model, chart, MODIFIER, source.state, context, fixed.stop, uniform)
    if side == RIGHT:
        _open_side(model, chart, i, source.plan, LEFT, p, rule)
        return
    heads = (_head(model, chart, plan, token, 0), _head(model, chart, plan, token, 1))
    for variant in range(2):
        if p * heads[variant] > 0:
            item = _draft(chart, i)
            item.inside += math.log(p * heads[variant] / max(heads))
            item.label, item.phase, item.comma = plan.labels[variant], FINISHED, False
            item.plan = item.previous = item.anchor = item.state = item.rule = 0
            _bracket(item, chart.phrase_factors[now.start, now.end - 1])
            _add_item(chart, plan.category)


@inner
def _bracket(item: Any, factor: float) -> None:
    """A span's factor counts only once, or a loop of unary rules could gain without end."""
    if factor and not item.bracketed:
        item.inside, item.bracketed = item.inside + factor, True


@inlined
def _draft(chart: Any, source: int) -> Any:
    """A copy of an item in the first free place, to be altered and then added."""
    now = chart.progress[0]
    chart.items[now.size] = chart.items[source]
    item = chart.items[now.size]
    item.back, item.modifier, item.start, item.end = source, NOTHING, now.start, now.end
    return item


@inlined
def _add_item(chart: Any, category: int) -> None:
    """Add the draft to the cell, unless it lies far outside the beam."""
    now = chart.progress[0]
    item = chart.items[now.size]
    item.merit = item.inside + chart.prior[item.head, category]
    if item.merit + item.bonus >= now.floor - _SHOWN or item.back == NOTHING:
        now.floor = max(now.floor, item.merit - now.beam)
        _merge(now, chart.items, chart.slots, chart.ways)


@inner
def _merge(now: Any, items: Any, slots: Any, ways: Any) -> None:
    """Of the draft and the cell's item with the same signature, keep the more probable."""
    item, i = items[now.size], now.size
    item.fresh, item.signature = True, _signature(item)
    slot = _place(slots, item.signature >> 32)
    while slots[slot] >= now.first:  # what earlier cells left behind counts as free
        if items[slots[slot]].signature == item.signature:
            i = slots[slot]
            break
        slot = _place(slots, slot + 1)
    _note_way(now, items, ways, i, item.back, item.modifier, item.inside)
    if i < now.size:
        if item.inside > items[i].inside:
            items[i] = item
    elif now.size + 1 == len(items) or 2 * (now.size - now.first) > len(slots):
        now.full = True
    else:
        slots[slot] = i
        now.size += 1


@inlined
def _note_way(
    now: Any, items: Any, ways: Any, i: int, back: int, modifier: int, inside: float
) -> None:
    """For the k best trees. Otherwise there is no room for ways, and none is noted."""
    if now.ways < len(ways):
        way = ways[now.ways]
        way.item, way.back, way.modifier, way.weight = i, back, modifier, inside
        for part in (back, modifier):
            way.weight -= items[part].inside if part != NOTHING else 0.0
        now.ways += 1
        now.full = now.full or now.ways == len(ways)


@inner
def _signature(item: Any) -> int:
    """All that later steps can see of an item, hashed to 64 bits."""
    labels = item.label | item.previous << 16 | item.frame << 32 | item.state << 48
    flags = item.phase | item.verb << 2 | int(item.comma) << 3 | int(item.bracketed) << 4
    places = item.head | item.anchor << 16 | item.plan << 32 | flags << 56
    return (_scrambled(labels * MIX) + places + item.rule) * MIX


@inner
def _scrambled(key: int) -> int:
    return key ^ (key >> 29)


@inner
def _prune(chart: Any) -> None:
    """List the items that the cell keeps, phase by phase."""
    now = chart.progress[0]
    cell = chart.cells[now.start, now.end]
    for i in range(now.first, now.size):
        item = chart.items[i]
        item.kept = (item.merit + item.bonus >= now.floor) | (item.back == NOTHING)
    for phase in range(FINISHED + 1):
        cell[phase] = count = now.kept
        for i in range(now.first, now.size):
            chart.kept[count] = i  # the next overwrites it unless it counts, which needs no branch
            count += chart.items[i].kept & (chart.items[i].phase == phase)
        now.kept = count
    cell[FINISHED + 1], cell[FINISHED + 2], cell[FINISHED + 3] = now.kept, now.first, now.size


@inlined
def _choose_root(model: Any, chart: Any) -> None:
    """Add the root's two choices to each item over the whole sentence, and note the best."""
    now, fixed, table, levels = chart.progress[0], model.fixed[0], model.table, model.levels
    for i in range(now.first, now.size):
        item = chart.items[i]
        if item.phase == FINISHED and model.labels[item.label].may_be_root:
            token, label = chart.tokens[item.head], model.labels[item.label].modifier
            context = token.modifier_tag, label, fixed.top, 0, 0, 0, 0, 0
            outcome = label + token.modifier_tag
            p = _estimate(table, levels[ROOT, 0], context, outcome, fixed.root_uniform)
            p *= _estimate(table, levels[ROOT_WORD, 0], context, token.outcome, fixed.word_uniform)
            if p > 0:
                score = item.inside + chart.head_factors[token.position, token.position]
                score += math.log(p)
                _note_way(now, chart.items, chart.ways, NOTHING, i, NOTHING, score)
                if score > now.logprob:
                    now.root, now.logprob = i, score
