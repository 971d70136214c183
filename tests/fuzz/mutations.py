"""Small random changes to sound input. Most keep its shape, so that they get past the first check."""

import re
from copy import deepcopy

_ODD = """
    0 -1 1.5 -0.0 999999 1e9 nan inf \xb2 \u0663 A0 A1 B0 GG10 ZZ99 E5h9 E5h0 E5-E6 A1:C3 0,0 -1,-1 48,48 1,2,3
    @ @E5 + : , = - . ? # " ' \\ { [ \xdf \u0130 \u0434\u044b\u043c \U0001f4a8 \x00 \x1b[2J
    none true to roll because override drm conditions note
"""
ODD_WORDS = [*_ODD.split(), "", " ", "x" * 300, "9" * 5000]
ODD_VALUES = [0, -1, 1, 2, 7, 99, 10**9, -(10**9), 2**63 - 1, 0.5, 1e300, True, False, [], [[]], [0], {}, {"x": 1}]


def mangled(data, random):
    """Bytes changed, lost, doubled or put in."""
    for _ in range(random.choice([1, 1, 2, 5])):
        start = random.randrange(len(data) + 1)
        end = start + random.choice([0, 1, 1, 4, 60, len(data)])
        middle = random.choice([b"", data[start:end] * 2, random.randbytes(1), random.choice(ODD_WORDS).encode()])
        data = data[:start] + middle + data[end:]
    return data


def reworded(text, vocabulary, random):
    """Words swapped for others, lost or put in."""
    words = re.split(r"(\s+|[=,+@:])", text)
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        place, word = random.randrange(len(words)), random.choice(random.choice([vocabulary, vocabulary, ODD_WORDS]))
        words[place] = random.choice([word, word, "", f"{words[place]} {word} ", f" {word} {words[place]}"])
    return "".join(words)


def slots(tree):
    """Every container in nested lists and tables, with each of its keys."""
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from slots(tree[key])


def revalue(tree, donors, random):
    """Change one value in place: for an odd one, or one that the `donors` slots hold; or lose it, or add one."""
    if not (places := list(slots(tree))):
        return
    parent, key = random.choice(places)
    donor, name = random.choice(donors)
    alike = [other[at] for other, at in random.sample(donors, min(200, len(donors))) if _alike(other[at], parent[key])]
    match random.choice(["alike", "alike", "alike", "odd", "odd", "wild", "lose", "add"]):
        case "alike" if alike:
            parent[key] = deepcopy(random.choice(alike))
        case "odd":
            odd = [value for value in (*ODD_WORDS, *ODD_VALUES) if _alike(value, parent[key])]
            parent[key] = deepcopy(random.choice(odd or ODD_VALUES))
        case "lose":
            del parent[key]
        case "add" if isinstance(parent, list):
            parent.append(deepcopy(parent[key]))
        case "add":
            parent[str(name)] = deepcopy(donor[name])
        case _:
            parent[key] = deepcopy(random.choice(random.choice([ODD_WORDS, ODD_VALUES])))


def _alike(one, other):
    return type(one) is type(other)
