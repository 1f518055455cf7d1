package dev.molt.internal.reload.update;

import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.graph.Walk;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.carry.Likeness;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.SaveWaits;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Updates the other references to a table that an edit has replaced, so that two fields which shared it still do. A
 * table is replaced if it cannot be changed in place, like an array whose length changes or a {@code List.of(..)}.
 */
final class TableAliases {
    private final UpdateWriter changes;
    private final LiveWorld world;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private TableAliases(UpdateWriter changes, LiveWorld world) {
        this.changes = changes;
        this.world = world;
    }

    static void update(UpdateWriter changes, LiveWorld world, Generation generation) {
        if (changes.replacements().isEmpty()) {
            return;
        }
        TableAliases aliases = new TableAliases(changes, world);
        List<OpenField> statics = generation.loaders().stream()
                .flatMap(loader -> loader.initializedClasses().stream())
                .flatMap(type -> OpenField.staticsOf(type).stream())
                .filter(OpenField::isReference)
                .toList();
        aliases.replaceIn(Statics.HOLDER, new FieldsAdapter(statics));
        Walk walk = new Walk(aliases::enter);
        statics.forEach(field -> walk.add(field.get(null)));
        world.pools().list().forEach(pool -> pool.slots().forEach(slot -> walk.add(slot.component())));
        LiveObjects.otherRoots(world, generation).forEach(walk::add);
        walk.run();
    }

    private @Nullable Adapter enter(Object object) {
        // A JDK iterator remembers its collection's size, so it must finish on the old collection.
        boolean isIterator = object instanceof Iterator<?> && ScriptLoader.of(object.getClass()) == null;
        Adapter adapter = isIterator || !seen.add(object) ? null : Likeness.adapterOf(object);
        if (adapter != null) {
            world.cursor().index++;
            replaceIn(object, adapter);
        }
        return adapter;
    }

    private void replaceIn(Object holder, Adapter adapter) {
        for (int i = 0, size = adapter.size(holder); i < size; i++) {
            int slot = i;
            Object held = adapter.get(holder, slot);
            UpdateWriter.Replacement next =
                    held == null ? null : changes.replacements().get(held);
            if (held == null || next == null || !adapter.typeAt(holder, slot).isInstance(next.table())) {
                continue;
            }
            if (held.getClass().isArray() && mayKnowLength(holder)) {
                throw new SaveWaits(
                        next.field(),
                        "the array '" + next.field().getName() + "' gets another size, and a "
                                + holder.getClass().getSimpleName() + " holds the old one");
            }
            adapter.replace(holder, slot, held, next.table());
            changes.onUndo(() -> adapter.replace(holder, slot, next.table(), held));
        }
    }

    /**
     * Whether the holder is a library's object that may have cached the array's length, as a buffer that wraps an array
     * does. Giving it an array of another length would break it.
     */
    private static boolean mayKnowLength(Object holder) {
        Class<?> type = holder.getClass();
        return holder != Statics.HOLDER
                && !type.isArray()
                && !type.isHidden()
                && ScriptLoader.of(type) == null
                && !type.getName().startsWith("java.util.")
                && !type.getName().startsWith("dev.molt.");
    }
}
