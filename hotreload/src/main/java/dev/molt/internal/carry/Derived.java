package dev.molt.internal.carry;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that cannot be changed in place, so it is made anew if one of its parts is replaced. */
abstract class Derived extends Node {
    private enum Stage {
        NEW,
        ON_PATH,
        WAITS_FOR_FILLING,
        SETTLED
    }

    private Stage stage = Stage.NEW;

    Derived(Object old, @Nullable Object[] parts) {
        super(old, old, parts);
    }

    /** The new value. It is asked for once, and only if a part changes. */
    abstract @Nullable Object rebuild(Carry carry);

    /** Whether rebuilding calls on its parts, as a hash table does. */
    boolean readsParts() {
        return false;
    }

    boolean mustRebuild(Carry carry) {
        return anyPartChanges(carry);
    }

    /** Settles this value and those it is made of, innermost first. False if that has to wait for the second pass. */
    final boolean settle(Carry carry) {
        if (stage == Stage.SETTLED || stage == Stage.ON_PATH) {
            return true;
        }
        Deque<Derived> path = new ArrayDeque<>(List.of(this));
        while (!path.isEmpty()) {
            Derived top = path.element();
            if (!carry.isFilled() && (top.stage == Stage.WAITS_FOR_FILLING || top.readsParts())) {
                path.forEach(waiting -> {
                    waiting.stage = Stage.WAITS_FOR_FILLING;
                    waiting.next = 0;
                });
                return false;
            }
            top.stage = Stage.ON_PATH;
            if (top.next == top.parts.length) {
                top.replacement = top.mustRebuild(carry) ? top.rebuild(carry) : top.old;
                path.pop().stage = Stage.SETTLED;
            } else if (top.parts[top.next++] instanceof Derived part
                    && part.stage != Stage.SETTLED
                    && part.stage != Stage.ON_PATH) {
                path.push(part);
            }
        }
        return true;
    }
}
