package dev.molt.internal.core.actor;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works on the linked list of an actor's slots, which is given by its first slot, or by null if it is empty. */
final class SlotChain {
    private SlotChain() {}

    static List<Slot> toList(@Nullable Slot first) {
        List<Slot> slots = new ArrayList<>(2);
        for (Slot slot = first; slot != null; slot = slot.nextOnActor) {
            slots.add(slot);
        }
        return slots;
    }

    static @Nullable Slot named(@Nullable Slot first, String scriptName) {
        Slot slot = first;
        while (slot != null && !slot.scriptName().equals(scriptName)) {
            slot = slot.nextOnActor;
        }
        return slot;
    }

    /** Returns the first component of that class, subclass or interface, or null. */
    static <T> @Nullable T component(@Nullable Slot first, Class<T> type) {
        for (Slot slot = first; slot != null; slot = slot.nextOnActor) {
            if (type.isInstance(slot.component())) {
                return type.cast(slot.component());
            }
        }
        return null;
    }

    /** Adds the slot at the end of the list, and returns the list's new head. */
    static Slot append(@Nullable Slot first, Slot slot) {
        slot.nextOnActor = null;
        if (first == null) {
            return slot;
        }
        Slot last = first;
        while (last.nextOnActor != null) {
            last = last.nextOnActor;
        }
        last.nextOnActor = slot;
        return first;
    }

    /** Moves the given slots to the front, in the given order, and returns the list's new head. */
    static @Nullable Slot putFirst(@Nullable Slot first, List<Slot> front) {
        List<Slot> slots = toList(first);
        slots.removeAll(front);
        slots.addAll(0, front);
        Slot head = null;
        for (Slot slot : slots) {
            head = append(head, slot);
        }
        return head;
    }

    /** Unlinks the slot, and returns the list's new head, which is null if the list is now empty. */
    static @Nullable Slot remove(@Nullable Slot first, Slot slot) {
        for (Slot each = first; each != null; each = each.nextOnActor) {
            if (each.nextOnActor == slot) {
                each.nextOnActor = slot.nextOnActor;
            }
        }
        return first == slot ? slot.nextOnActor : first;
    }
}
