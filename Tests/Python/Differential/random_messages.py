"""Random messages of any type, made from its descriptor, so that new fields are covered as they appear."""

import struct

from google.protobuf.descriptor import FieldDescriptor as Field

LETTERS = 'ab Z09"\\/\n\t\x00\x1f\x7fїЖß€\u2028\ufeff\ufffd😀'
BITS = {
    Field.CPPTYPE_INT32: (32, True),
    Field.CPPTYPE_INT64: (64, True),
    Field.CPPTYPE_UINT32: (32, False),
    Field.CPPTYPE_UINT64: (64, False),
}


def scalar(random, field):
    if field.cpp_type in BITS:
        bits, signed = BITS[field.cpp_type]
        low = -(1 << bits - 1) if signed else 0
        high = low + (1 << bits) - 1
        return random.choice([0, low, high, random.randint(low, high) >> random.randrange(bits)])
    if field.type in (Field.TYPE_DOUBLE, Field.TYPE_FLOAT):
        code = "d" if field.type == Field.TYPE_DOUBLE else "f"
        (anything,) = struct.unpack(code, random.randbytes(struct.calcsize(code)))
        short = round(random.uniform(-180, 180), random.randrange(10))
        return random.choice([0.0, -0.0, float("-inf"), short, anything if anything == anything else 1.0])
    if field.type == Field.TYPE_STRING:
        return "".join(random.choices(LETTERS[: random.choice([5, 99])], k=random.choice([0, 1, 7, 20, 200])))
    if field.type == Field.TYPE_BYTES:
        return random.randbytes(random.randrange(20))
    if field.type == Field.TYPE_ENUM:
        known = [value.number for value in field.enum_type.values]
        return random.choice(known if field.enum_type.name == "NullValue" else [*known, 1234])
    return random.random() < 0.5


def fill(random, message, depth=0):
    message.SetInParent()
    nanos = random.choice([0, 5_000_000, 123_456_000, 999_999_999])
    match message.DESCRIPTOR.full_name.removeprefix("google.protobuf."):
        case "Timestamp":
            message.seconds, message.nanos = random.randint(-62_135_596_800, 253_402_300_799), nanos
        case "Duration":
            sign = random.choice([1, -1])
            message.seconds, message.nanos = sign * random.choice([0, 1, 315_575_999_999]), sign * nanos
        case "FieldMask":
            message.paths.extend(
                random.sample(["title", "starts_at", "location.latitude"], random.randrange(3))
            )
        case "Struct":
            message.update({"key": [1.5, None, "text", {"inner": True}]})
        case "Value":
            message.number_value = random.random()
        case "Any":
            message.type_url, message.value = "type.googleapis.com/google.protobuf.Duration", b"\x08\x01"
        case _:
            for field in message.DESCRIPTOR.fields:
                if random.random() < 0.7 / (1 + depth**2) and not (field.message_type and depth > 3):
                    fill_field(random, message, field, depth + 1)
    return message


def fill_field(random, message, field, depth):
    target = getattr(message, field.name)
    if field.message_type and field.message_type.GetOptions().map_entry:
        # One entry: Google's order of several is unspecified.
        key, value = field.message_type.fields
        if value.message_type:
            fill(random, target[scalar(random, key)], depth)
        else:
            target[scalar(random, key)] = scalar(random, value)
    elif field.is_repeated:
        for _ in range(random.randrange(4)):
            fill(random, target.add(), depth) if field.message_type else target.append(scalar(random, field))
    elif field.message_type:
        fill(random, target, depth)
    else:
        setattr(message, field.name, scalar(random, field))


def damage(random, data, alphabet=range(256)):
    """Cuts, drops, inserts, changes or repeats something."""
    start = random.randint(0, len(data))
    byte = bytes([random.choice(alphabet)])
    head, tail = data[:start], data[start:]
    return random.choice([head, head + tail[1:], head + byte + tail, head + byte + tail[1:], head + data])
