"""Sets, lists and records. Their items are gathered on the stack, and a set's are kept in order."""

from . import layout as L
from .layout import M, Stop
from .numbers import order, real


def claim(region: int, words: int) -> int:
    top = M[region]
    if top + words > M[region + L.END]:
        raise Stop(L.FULL)
    M[region] = top + words
    return top


def push(word: int) -> None:
    M[claim(L.STACK, 1)] = word


def popped(start: int) -> int:
    """How many words have been pushed since. They stay where they are until the next push."""
    count, M[L.STACK] = M[L.STACK] - start, start
    return count


def made(start: int) -> int:
    """The object of what has been pushed since."""
    return interned(start, popped(start))


def interned(start: int, count: int) -> int:
    digest = count
    for n in range(count):  # no term waits for another
        term = (M[start + n] ^ M[start + n] >> 32 ^ n * L.FACTOR_1) * L.GOLDEN
        digest += term ^ term >> 32
    bucket = M[L.BUCKETS] + 2 * (digest * L.GOLDEN >> 32 & M[L.MASK])
    found = M[bucket]
    while found:
        if M[found] == count:
            differs = 0
            for n in range(count):
                differs |= M[found + 1 + n] ^ M[start + n]
            if not differs:
                return found
        found = M[found - 1]
    found = claim(L.HEAP, count + 2) + 1
    M[found - 1], M[found], M[bucket] = M[bucket], count, found
    for n in range(count):
        M[found + 1 + n] = M[start + n]
    return found


def before(shape: int, a: int, b: int) -> int:
    return a < b if shape == L.WHOLE else order(a) < order(b) if shape == L.FLOAT else precedes(shape, a, b)


def precedes(shape: int, a: int, b: int) -> int:
    for n in range(1, 1 + (M[a] if M[a] < M[b] else M[b])):
        if M[a + n] != M[b + n]:
            return before(M[shape + (n if n < M[shape] else M[shape])], M[a + n], M[b + n])
    return M[a] < M[b]


def merge(shape: int, a: int, a_end: int, b: int, b_end: int) -> None:
    """Pushes two ordered rows as one, with what they share only once."""
    top = claim(L.STACK, a_end - a + b_end - b)
    while a < a_end and b < b_end:
        x, y = M[a], M[b]
        word = x if before(shape, x, y) else y
        M[top], top, a, b = word, top + 1, a + (x == word), b + (y == word)
    for at in range(a if a < a_end else b, a_end if a < a_end else b_end):
        M[top], top = M[at], top + 1
    M[L.STACK] = top


def sort(shape: int, start: int, end: int) -> int:
    """Leaves out repeats, and returns the new end."""
    rising = start + 1
    while rising < end and before(shape, M[rising - 1], M[rising]):
        rising += 1
    if rising >= end:
        return end
    middle, top = (start + end) // 2, M[L.STACK]
    merge(shape, start, sort(shape, start, middle), middle, sort(shape, middle, end))
    count = popped(top)
    for n in range(count):
        M[start + n] = M[top + n]
    return start + count


def set_from(shape: int, start: int, count: int) -> int:
    M[L.STACK] = start + count
    M[L.STACK] = sort(shape, start, start + count)
    return made(start)


def in_set(shape: int, word: int, members: int) -> int:
    low, high = members + 1, members + M[members]
    if high < low:
        return 0
    if shape == L.WHOLE and M[high] - M[low] == high - low:
        return M[low] <= word <= M[high]
    while low < high:
        middle = (low + high) >> 1
        if before(shape, M[middle], word):
            low = middle + 1
        else:
            high = middle
    return M[low] == word


def in_list(word: int, items: int) -> int:
    at = items + M[items]
    while at > items and M[at] != word:
        at -= 1
    return at > items


def subset(shape: int, a: int, b: int) -> int:
    at = a + M[a]
    while at > a and in_set(shape, M[at], b):
        at -= 1
    return at == a


def union(shape: int, a: int, b: int) -> int:
    small, large = a if M[a] < M[b] else b, b if M[a] < M[b] else a
    if a == b or subset(shape, small, large):
        return large
    start = M[L.STACK]
    merge(shape, a + 1, a + 1 + M[a], b + 1, b + 1 + M[b])
    return made(start)


def filtered(shape: int, a: int, b: int, inside: int) -> int:
    start = M[L.STACK]
    for at in range(a + 1, a + 1 + M[a]):
        if in_set(shape, M[at], b) == inside:
            push(M[at])
    return made(start)


def intersection(shape: int, a: int, b: int) -> int:
    return filtered(shape, a, b, 1) if M[a] < M[b] else filtered(shape, b, a, 1)


def difference(shape: int, a: int, b: int) -> int:
    return filtered(shape, a, b, 0) if M[b] else a


def concatenated(a: int, b: int) -> int:
    start = M[L.STACK]
    for n in range(M[a] + M[b]):
        push(M[a + 1 + n] if n < M[a] else M[b + 1 + n - M[a]])
    return made(start)


def listable(low: int, high: int) -> None:
    if high - low >= L.MAX_ELEMENTS:
        raise Stop(L.UNFIT)


def span(low: int, high: int) -> int:
    start = M[L.STACK]
    for n in range(low, high + 1):
        push(n)
    return made(start)


def widened_int(word: int) -> int:
    """Apart from `widened`, whose recursion keeps it from being inlined."""
    return word if word == L.UNDEF else real(word)


def widened(word: int, depth: int) -> int:
    """With reals for the ints that lie this deep in sets and lists."""
    if word == L.UNDEF or depth == 0:
        return widened_int(word)
    start = M[L.STACK]
    for at in range(word + 1, word + 1 + M[word]):
        push(widened(M[at], depth - 1))
    return made(start)


def best(shape: int, greatest: int, start: int, count: int, width: int) -> int:
    """The address of the first best of some rows, by their first words."""
    found = start
    for at in range(start + width, start + count * width, width):
        if before(shape, M[found], M[at]) if greatest else before(shape, M[at], M[found]):
            found = at
    return found


def is_acyclic(shape: int, start: int, count: int) -> int:
    """Of rows of successors and a node. It strikes out, round after round, the nodes that lead to none that is left."""
    top, end = M[L.STACK], start + 2 * count
    M[L.STACK] = top if top > end else end
    first = M[L.STACK]
    for row in range(start, end, 2):
        push(M[row + 1])
    left, was = set_from(shape, first, count), 0
    while left != was:
        for row in range(start, end, 2):
            if in_set(shape, M[row + 1], left) and M[intersection(shape, M[row], left)]:
                push(M[row + 1])
        left, was = set_from(shape, first, popped(first)), left
    M[L.STACK] = top
    return M[left] == 0
