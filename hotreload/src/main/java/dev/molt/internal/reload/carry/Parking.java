package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.ObjectParking;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.property.WeakIdentityKey;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.SourceField;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.RemovedCallback;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the values of removed fields until the fields return, as when an edit is undone. Each value has an owner: a
 * component's slot, any other object, or for a static field the class's name. It is dropped with its owner.
 */
@Rewound
public final class Parking {
    /**
     * The parked values, by owner and then by field name. The owner of a static field is its class's name. Any other
     * owner is a {@link WeakIdentityKey} of the component's slot, or of the object that had the field.
     */
    private final Map<Object, Map<String, ParkedValue>> byOwner = new HashMap<>();

    private final ParkedCallbacks callbacks = new ParkedCallbacks();

    public ParkedCallbacks callbacks() {
        return callbacks;
    }

    public boolean isEmpty() {
        return byOwner.isEmpty();
    }

    /** Forgets the values whose owners have been collected. */
    public void sweep() {
        byOwner.keySet().removeIf(owner -> owner instanceof WeakIdentityKey key && key.refersTo(null));
    }

    public void clear() {
        byOwner.clear();
        callbacks.clear();
    }

    /** Restores the parked field values of a component whose script was deleted and has now been added again. */
    public void restoreWhole(Component component, Scope scope, ReloadWarnings warnings) {
        Draft draft = new Draft(scope);
        Layout.of(component.getClass()).instanceFields().stream()
                .filter(FieldPlan::isWorthKeeping)
                .forEach(field -> draft.giveBack(component, field, true, warnings));
        draft.keep();
    }

    private static Object ownerOf(Object holder, Field field) {
        return Modifier.isStatic(field.getModifiers())
                ? ScriptLoader.internalName(field.getDeclaringClass())
                : ownerOf(holder);
    }

    private static Object ownerOf(Object holder) {
        Slot slot = holder instanceof Component component ? Slot.of(component) : null;
        return new WeakIdentityKey(slot == null ? holder : slot);
    }

    /**
     * One reload's changes to the parked values. They apply only at {@link #keep}, so an undone reload changes none.
     */
    public final class Draft {
        final SceneValueTransfer parts;

        private final Scope scope;
        private final Map<Object, Map<String, ParkedValue>> changed = new HashMap<>();
        private final Set<Field> leftOut = new HashSet<>();

        private final Map<Object, Set<String>> givenBack = new IdentityHashMap<>();

        public Draft(Scope scope) {
            this.scope = scope;
            parts = new SceneValueTransfer(scope);
        }

        public void keep() {
            parts.parkProperties();
            changed.forEach(
                    (owner, values) -> byOwner.compute(owner, (unused, before) -> values.isEmpty() ? null : values));
        }

        /** Excludes the field from parking in this reload, because its value moves to another field. */
        public void leaveOut(Field field) {
            leftOut.add(field);
        }

        /** Parks every field of a component whose script is gone, and returns the names of those that cannot be. */
        public List<String> parkWhole(Slot slot, Component component, ClassMapping mapping) {
            List<String> lost = new ArrayList<>();
            for (Field field : Layout.of(component.getClass()).instanceFields().stream()
                    .filter(FieldPlan::isWorthKeeping)
                    .toList()) {
                ParkedValue value = ParkedValue.of(field, component, scope);
                if (value.json() == null && !value.outlasts(mapping)) {
                    lost.add(field.getName());
                } else {
                    editable(new WeakIdentityKey(slot)).put(field.getName(), value);
                }
            }
            return lost;
        }

        /**
         * Migrates the parked objects in the swap, like live ones. If a class that one needs was deleted, only its JSON
         * form is kept.
         */
        void carryObjects(Carry carry) {
            List.copyOf(byOwner.keySet()).forEach(this::editable);
            Set<ParkedValue> carried = Collections.newSetFromMap(new IdentityHashMap<>());
            // A parked object may lose a field of its own, which is then parked in its turn.
            for (int known = -1; known < carried.size(); ) {
                known = carried.size();
                for (Map<String, ParkedValue> values : List.copyOf(changed.values())) {
                    Map.copyOf(values).forEach((name, value) -> {
                        if (!carried.contains(value)) {
                            ParkedValue next = value.carriedBy(carry);
                            carried.add(next);
                            values.compute(name, (unused, old) -> next.isEmpty() ? null : next);
                        }
                    });
                }
            }
        }

        /** Whether nothing was parked before this reload. */
        boolean isEmpty() {
            return byOwner.isEmpty();
        }

        /** The classes that have parked statics. */
        List<String> classNames() {
            return byOwner.keySet().stream()
                    .filter(String.class::isInstance)
                    .map(String.class::cast)
                    .toList();
        }

        /** Moves the old object's parked values to its replacement, and parks the fields that this swap removes. */
        void takeRemoved(Object old, Object replacement, FieldPlan plan, Carry carry) {
            parts.take(old, replacement, plan, carry.mapping);
            Map<String, ParkedValue> earlier = byOwner.isEmpty() ? null : byOwner.get(ownerOf(old));
            if (earlier != null) {
                changed.put(ownerOf(replacement), new HashMap<>(earlier));
            }
            for (Field field : plan.removed().stream()
                    .filter(each -> !leftOut.contains(each))
                    .toList()) {
                ParkedValue value = park(field, old, replacement);
                // If the whole class is gone, one warning says that, and none is needed for each of its fields.
                boolean classStays = carry.mapping.successor(field.getDeclaringClass()) != null;
                if (classStays || old != Statics.HOLDER && !(replacement instanceof RemovedCallback)) {
                    carry.warnings.removed(field, value.json(), value.json() == null && value.outlasts(carry.mapping));
                }
            }
        }

        /**
         * Parks the object's values of the fields that a patch is about to remove from its class. Call it for each
         * object of a class whose fields change.
         */
        public void takeInPlace(Object holder, List<Field> removed, ReloadWarnings warnings) {
            parts.takeInPlace(holder, removed);
            removed.stream()
                    .filter(FieldPlan::isWorthKeeping)
                    .filter(field -> !leftOut.contains(field))
                    .forEach(field ->
                            warnings.removed(field, park(field, holder, holder).json(), true));
        }

        /**
         * Restores parked values to an object of a patched class. {@code added} are the fields that the patch adds, and
         * {@code marked} are the existing fields to which it adds a {@code @FormerName}.
         */
        public void giveBackInPlace(
                Object holder, List<Field> added, List<Field> marked, Journal journal, ReloadWarnings warnings) {
            marked.forEach(
                    field -> journal.set(field, holder, OpenField.of(field).get(holder)));
            journal.onUndo(ObjectParking.restorer(holder, scope));
            giveBack(holder, added, marked, warnings);
        }

        /**
         * Whether this reload has restored a parked value to that field of {@code holder}. For a static field,
         * {@code holder} is ignored.
         */
        public boolean hasGivenBack(Object holder, SourceField field) {
            return givenBack
                    .getOrDefault(field.isStatic() ? Statics.HOLDER : holder, Set.of())
                    .contains(field.name());
        }

        /** Whether anything is parked that a newly added field could get back. */
        public boolean mayHaveValues() {
            return !byOwner.isEmpty() || !scope.parkedParts().isEmpty();
        }

        private ParkedValue park(Field field, Object holder, Object heir) {
            ParkedValue value = ParkedValue.of(field, holder, scope);
            editable(ownerOf(heir, field)).put(field.getName(), value);
            return value;
        }

        void giveBack(Object holder, FieldPlan plan, ReloadWarnings warnings) {
            giveBack(
                    holder,
                    plan.fresh().stream()
                            .filter(FieldPlan.Target::isNew)
                            .map(FieldPlan.Target::field)
                            .toList(),
                    plan.moves().stream().map(FieldPlan.Move::to).toList(),
                    warnings);
        }

        private void giveBack(Object holder, List<Field> added, List<Field> kept, ReloadWarnings warnings) {
            // A field's value may have been parked twice: as JSON, so that the scene file keeps it, and as the object
            // itself. Restore the JSON first, so that the object overwrites it, as only the object has its private
            // fields.
            parts.give(holder);
            if (!byOwner.isEmpty()) {
                added.stream()
                        .filter(FieldPlan::isWorthKeeping)
                        .forEach(field -> giveBack(holder, field, true, warnings));
                // Existing fields can claim a parked value too, but only by a former name. Users often rename a field,
                // read the warning, and add @FormerName in the next save.
                kept.forEach(field -> giveBack(holder, field, false, warnings));
            }
        }

        private void giveBack(Object holder, Field field, boolean byOwnName, ReloadWarnings warnings) {
            List<String> names = new ArrayList<>(Layout.formerNames(field));
            if (byOwnName) {
                names.add(0, field.getName());
            }
            Object owner = ownerOf(holder, field);
            Map<String, ParkedValue> parked = changed.getOrDefault(owner, byOwner.getOrDefault(owner, Map.of()));
            String name = names.stream().filter(parked::containsKey).findFirst().orElse(null);
            if (name != null) {
                try {
                    if (requireNonNull(parked.get(name)).giveTo(field, holder, scope)) {
                        editable(owner).remove(name);
                        givenBack
                                .computeIfAbsent(holder, unused -> new HashSet<>())
                                .add(field.getName());
                    }
                } catch (BadValue problem) {
                    warnings.staysParked(field, problem);
                }
            }
        }

        private Map<String, ParkedValue> editable(Object owner) {
            return changed.computeIfAbsent(owner, unused -> new HashMap<>(byOwner.getOrDefault(owner, Map.of())));
        }
    }
}
