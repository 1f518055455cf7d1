package dev.molt.internal.carry;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A node whose parts are written one by one: each in the first pass if it is ready, and otherwise in the second. */
abstract class Slotted extends Node {
    private @Nullable BitSet postponed;

    Slotted(Object old, @Nullable Object replacement, @Nullable Object[] parts) {
        super(old, replacement, parts);
    }

    abstract void write(int index, @Nullable Object value, Carry carry);

    @Override
    void fill(Carry carry) {
        for (int i = 0; i < parts.length; i++) {
            if (carry.isReady(parts[i])) {
                write(i, carry.resolve(parts[i]), carry);
            } else {
                postponed = postponed == null ? new BitSet() : postponed;
                postponed.set(i);
            }
        }
    }

    @Override
    final void finish(Carry carry) {
        if (postponed != null) {
            postponed.stream().forEach(i -> write(i, carry.resolve(parts[i]), carry));
        }
    }
}
