package dev.molt.internal.carry;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object that a reload replaces or may have to mend. Each kind of value has its own subclass. */
class Node {
    static final Object[] NO_PARTS = {};

    final Object old;

    /** What it held when it was visited. The walk swaps each that is not a leaf for its node. */
    final @Nullable Object[] parts;

    /** What references to it become: itself, a new object, or null for one that is gone. */
    @Nullable
    Object replacement;

    /** How far a walk has got through the parts. */
    int next;

    Node(Object old, @Nullable Object replacement, @Nullable Object[] parts) {
        this.old = old;
        this.replacement = replacement;
        this.parts = parts;
    }

    /** A node with nothing to write. */
    static Node fixed(Object old, @Nullable Object replacement) {
        return new Node(old, replacement, NO_PARTS);
    }

    static @Nullable Object original(@Nullable Object part) {
        return part instanceof Node node ? node.old : part;
    }

    /** First pass: writes what needs no other object to be filled. */
    void fill(Carry carry) {}

    /** Second pass, parts before wholes: writes the rest, and refills what is hashed or sorted. */
    void finish(Carry carry) {}

    /** Third pass: what reads the finished graph, such as conversions and initializers. */
    void complete(Carry carry) {}

    /** Last pass: makes sure that look-ups still find what they should. */
    void verify(Carry carry) {}

    final List<@Nullable Object> resolvedParts(Carry carry) {
        List<@Nullable Object> values = new ArrayList<>(parts.length);
        for (Object part : parts) {
            values.add(carry.resolve(part));
        }
        return values;
    }

    final boolean anyPartChanges(Carry carry) {
        for (Object part : parts) {
            if (part instanceof Node node && carry.resolve(node) != node.old) {
                return true;
            }
        }
        return false;
    }
}
