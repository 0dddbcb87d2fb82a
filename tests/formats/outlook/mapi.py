"""Writes Outlook items as MSG, TNEF and PST: just enough of [MS-OXMSG], [MS-OXTNEF] and [MS-PST] to test with.

An item is a dict of property tags and values, with lists of such dicts under "recipients" and "attachments". An
attachment that is an item has it under "item". The tags 0x8000 and up stand for NAMED's entries, in order.
"""
import uuid
import zlib
from struct import pack

NAMED = [("00062002", 0x8208), ("00062002", 0x820D), ("00062004", 0x8083)]  # A place, a start, an email address.
FIXED = {0x03: "<I", 0x0B: "<I", 0x40: "<Q"}


def guid(start):
    return uuid.UUID(start + "-0000-0000-C000-000000000046").bytes_le


def tags(item):
    """Each tag, in order, with its value's bytes."""
    for tag in sorted(key for key in item if isinstance(key, int)):
        value = item[tag]
        if tag & 0xFFFF in FIXED:
            value = pack(FIXED[tag & 0xFFFF], value)
        yield tag, value.encode("utf-16le") if isinstance(value, str) else value


def name_streams():
    guids = b"".join(guid(start) for start, _ in NAMED)
    return guids, b"".join(pack("<IHH", number, (3 + i) << 1, i) for i, (_, number) in enumerate(NAMED))


def padded(data, size):
    return data + bytes(-len(data) % size)


def compound_file(root):
    """Every stream must be under 4,096 bytes, and the file under 64 KB."""
    end, none = 0xFFFFFFFE, 0xFFFFFFFF
    entries, mini, mini_table, body, table = [], bytearray(), [], bytearray(), [0xFFFFFFFD]

    def chain(data, space, links, size):
        first, count = len(links), -(-len(data) // size)
        space += padded(data, size)
        links += [first + i + 1 if i + 1 < count else end for i in range(count)]
        return first if count else end

    def add(name, content):
        entry, place = [name, 1, none, none, 0, 0], len(entries)
        entries.append(entry)
        if isinstance(content, bytes):
            entry[1], entry[4], entry[5] = 2, chain(content, mini, mini_table, 64), len(content)
        else:
            for child in sorted(content, key=lambda text: (len(text), text.upper()), reverse=True):
                added = add(child, content[child])
                entries[added][2], entry[3] = entry[3], added
        return place

    add("Root Entry", root)
    entries[0][1], entries[0][4], entries[0][5] = 5, chain(bytes(mini), body, table, 512), len(mini)
    mini_start = chain(pack(f"<{len(mini_table)}I", *mini_table), body, table, 512)
    directory = chain(b"".join(
        pack("<64sHBBIII36xIQ", name.encode("utf-16le"), 2 * len(name) + 2, kind, 1, none, right, child, start, size)
        for name, kind, right, child, start, size in entries), body, table, 512)
    header = bytes.fromhex("D0CF11E0A1B11AE1") + pack(
        "<16x5H10x9I", 0x3E, 3, 0xFFFE, 9, 6, 1, directory, 0, 4096, mini_start, -(-len(mini_table) // 128), end, 0, 0)
    return header.ljust(512, b"\xff") + pack(f"<{len(table)}I", *table).ljust(512, b"\xff") + body


def msg(item):
    def storage(bag, header):
        folder = {}
        for tag, data in tags(bag):
            if tag & 0xFFFF not in FIXED:
                folder[f"__substg1.0_{tag:08X}"], data = data, pack("<I", len(data))
            header += pack("<II8s", tag, 6, data)
        if "item" in bag:
            folder["__substg1.0_3701000D"] = message(bag["item"], b"")
        return folder | {"__properties_version1.0": header}

    def message(bag, reserved):
        recipients, attachments = bag.get("recipients", []), bag.get("attachments", [])
        counts = len(recipients), bag.get("stated", len(attachments))
        folder = storage(bag, pack("<8x4I", *counts, *counts) + reserved)
        for kind, members in ("recip", recipients), ("attach", attachments):
            folder |= {f"__{kind}_version1.0_#{i:08X}": storage(one, bytes(8)) for i, one in enumerate(members)}
        return folder

    names = dict(zip(("__substg1.0_00020102", "__substg1.0_00030102"), name_streams()))
    return compound_file(message(item, bytes(8)) | {"__nameid_version1.0": names})


def tnef(item):
    def attribute(level, number, data):
        return pack("<BII", level, number, len(data)) + data + pack("<H", sum(data) & 0xFFFF)

    def properties(bag):
        values = list(tags(bag))
        if "item" in bag:
            values.append((0x3701000D, guid("00020307") + tnef(bag["item"])))
        out = pack("<I", len(values))
        for tag, data in values:
            out += pack("<I", tag)
            if tag >> 16 >= 0x8000:
                start, number = NAMED[(tag >> 16) - 0x8000]
                out += guid(start) + pack("<II", 0, number)
            out += data if tag & 0xFFFF in FIXED else pack("<II", 1, len(data)) + padded(data, 4)
        return out

    recipients = item.get("recipients", [])
    out = pack("<IH", 0x223E9F78, 1) + attribute(1, 0x69003, properties(item))
    out += attribute(1, 0x69004, pack("<I", len(recipients)) + b"".join(map(properties, recipients)))
    for attachment in item.get("attachments", []):
        out += attribute(2, 0x69002, bytes(14)) + attribute(2, 0x69005, properties(attachment))
    return out


def crc(data):
    return zlib.crc32(data, 0xFFFFFFFF) ^ 0xFFFFFFFF


def signature(offset, block):
    return ((offset ^ block) >> 16 ^ offset ^ block) & 0xFFFF


class Pst:
    """A Unicode PST with no encryption, and no tables of contents or allocation maps."""
    ROOT = 0x122

    def __init__(self):
        self.file, self.blocks, self.nodes, self.count = bytearray(1024), [], [], 0x400
        guids, entries = name_streams()
        self.add(0x21, {0x3001001F: "Mailbox"}, 0)
        self.add(0x61, {0x00010003: 251, 0x00020102: guids, 0x00030102: entries, 0x00040102: bytes(4)}, 0)
        self.add(self.ROOT, {0x36020003: 0}, self.ROOT)

    def fresh(self, kind):
        self.count += 1
        return self.count << 5 | kind

    def block(self, data, internal=0):
        block, offset = self.fresh(internal), len(self.file)
        self.file += data + bytes(-(len(data) + 16) % 64)
        self.file += pack("<HHIQ", len(data), signature(offset, block), crc(data), block)
        self.blocks.append((block, pack("<QQHH4x", block, offset, len(data), 2)))
        return block

    def data(self, data):
        blocks = [self.block(data[at:at + 8176]) for at in range(0, len(data), 8176)]
        return self.block(pack(f"<BBHI{len(blocks)}Q", 1, 1, len(blocks), len(data), *blocks), 2)

    def subnodes(self, nodes):
        rows = b"".join(pack("<3Q", *node) for node in sorted(nodes))
        return self.block(pack("<BBH4x", 2, 0, len(nodes)) + rows, 2) if nodes else 0

    def heap(self, kind, pieces):
        offsets = [12]
        for piece in pieces:
            offsets.append(offsets[-1] + len(piece))
        body = padded(b"".join(pieces), 2)
        return self.block(pack("<HBBI4x", 12 + len(body), 0xEC, kind, 0x20) + body
                          + pack(f"<HH{len(offsets)}H", len(pieces), 0, *offsets))

    def cell(self, tag, data, pieces, nodes):
        if tag & 0xFFFF in (0x03, 0x0B):
            return data
        if len(data) > 2000:
            nodes.append((self.fresh(0x1F), self.data(data), 0))
            return pack("<I", nodes[-1][0])
        pieces.append(data)
        return pack("<I", len(pieces) << 5)

    def table(self, rows):
        rows = [dict(tags(row)) for row in rows]
        columns = [0x67F20003] + sorted({tag for row in rows for tag in row} - {0x67F20003})
        pieces, matrix, width = [b"", pack("<4BI", 0xB5, 4, 4, 0, 3 << 5), b"", b""], b"", 4 * len(columns)
        for place, row in enumerate(rows):
            matrix += b"".join(self.cell(tag, row[tag], pieces, []) if tag in row else bytes(4) for tag in columns)
            matrix += pack(">H", sum(0x8000 >> bit for bit, tag in enumerate(columns) if tag in row))[
                :(len(columns) + 7) // 8]
            pieces[2] += row[0x67F20003] + pack("<I", place)
        pieces[3] = matrix
        pieces[0] = pack("<BB4HIII", 0x7C, len(columns), width, width, width, len(matrix) // len(rows), 2 << 5, 4 << 5,
                         0) + b"".join(pack("<IHBB", tag, 4 * columns.index(tag), 4, columns.index(tag))
                                       for tag in sorted(columns))
        return self.heap(0x7C, pieces)

    def bag(self, item):
        """The blocks of an item's properties and of its subnodes."""
        pieces, nodes, values = [pack("<4BI", 0xB5, 2, 6, 0, 2 << 5), b""], [], dict(tags(item))
        if recipients := item.get("recipients"):
            nodes.append((0x692, self.table([row | {0x67F20003: i + 1} for i, row in enumerate(recipients)]), 0))
        if attachments := [(self.fresh(5), *self.bag(one)) for one in item.get("attachments", [])]:
            nodes += attachments + [(0x671, self.table([{0x67F20003: node[0]} for node in attachments]), 0)]
        if "item" in item:
            nodes.append((self.fresh(4), *self.bag(item["item"])))
            values[0x3701000D] = pack("<II", nodes[-1][0], 0)
        for tag in sorted(values):
            cell = self.cell(tag, values[tag], pieces, nodes)
            pieces[1] += pack("<HH", tag >> 16, tag & 0xFFFF) + cell
        return self.heap(0xBC, pieces), self.subnodes(nodes)

    def add(self, node, item, parent):
        self.nodes.append((node, pack("<QQQI4x", node, *self.bag(item), parent)))
        return node

    def folder(self, name, items, parent=ROOT, stated=None):
        folder = self.add(self.fresh(2), {0x3001001F: name, 0x36020003: stated or len(items)}, parent)
        for item in items:
            self.add(self.fresh(4), item, folder)
        return folder

    def tree(self, kind, entries, level=0):
        size, pages = len(entries[0][1]), []
        for at in range(0, len(entries), 488 // size):
            self.file += bytes(-len(self.file) % 512)
            some, page, offset = entries[at:at + 488 // size], self.fresh(0), len(self.file)
            body = pack("<488s4B4x", b"".join(entry for _, entry in some), len(some), 488 // size, size, level)
            self.file += body + pack("<BBHIQ", kind, kind, signature(offset, page), crc(body), page)
            pages.append((some[0][0], pack("<3Q", some[0][0], page, offset)))
        return pages[0][1][8:] if len(pages) == 1 else self.tree(kind, pages, level + 1)

    def finish(self):
        roots = self.tree(0x81, sorted(self.nodes)) + self.tree(0x80, sorted(self.blocks))
        header = pack("<2sHHBB168xQ24x32s264xBB2xQ", b"SM", 23, 19, 1, 1, len(self.file), roots, 0x80, 0, self.fresh(0))
        self.file[:528] = b"!BDN" + pack("<I", crc(header[:471])) + header + pack("<I", crc(header))
        return bytes(self.file)
