package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Updates the references in an object that stays: an array, or an object of the JDK, a library, or a script that is
 * not swapped. Each reference is exchanged atomically, so views, iterators and other threads never see a half-updated
 * object.
 */
final class InPlaceMigration implements Migration {
    private final Adapter adapter;
    private final Carry carry;
    private final boolean isCollection;
    private final boolean isContainer;
    private final boolean isShared;
    private final boolean isImmutableTable;
    private final @Nullable Consumer<Object> cacheClearer;

    /**
     * Creates the migration for the objects of {@code type}, whose references {@code adapter} reads and writes.
     * {@code type} is null if the references are array elements or static fields.
     */
    InPlaceMigration(Adapter adapter, @Nullable Class<?> type, Carry carry) {
        this.adapter = adapter;
        this.carry = carry;
        isCollection = type != null && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
        isContainer = type != null && ContainerRepair.concerns(type);
        isShared = type != null && SharedContainers.concerns(type);
        isImmutableTable = type != null && ContainerRepair.isImmutableTable(type);
        cacheClearer = type == null ? null : Libraries.cacheClearer(type);
    }

    @Override
    public boolean replaces() {
        return isImmutableTable;
    }

    @Override
    public Object replacementFor(Object old) {
        if (cacheClearer != null) {
            cacheClearer.accept(old);
        }
        if (isContainer) {
            carry.containers.note(old);
        }
        if (isShared) {
            carry.sharedContainers.note(old);
        }
        return isImmutableTable ? carry.containers.withoutGoneKeys(old) : old;
    }

    @Override
    public Adapter adapter() {
        return adapter;
    }

    @Override
    public void write(Object old, Object replacement) {
        boolean changed = false;
        for (int i = 0, size = replacement == old ? adapter.size(old) : 0; i < size; i++) {
            Object held = adapter.get(old, i);
            Object value = carry.resolve(held);
            if (value != held) {
                changed |= exchange(old, i, held, value);
            }
        }
        if (changed) {
            carry.noteUpdated(old, adapter);
        }
    }

    /** Visits a collection's backing arrays again, as another thread may have replaced them since the walk. */
    void visitArraysOf(Object holder) {
        for (int i = 0, size = isCollection ? adapter.size(holder) : 0; i < size; i++) {
            if (adapter.get(holder, i) instanceof Object[] items
                    && !carry.mapping.arriving().contains(ScriptLoader.of(items.getClass()))) {
                carry.visit(items);
            }
        }
    }

    private boolean exchange(Object holder, int index, @Nullable Object held, @Nullable Object value) {
        Field field =
                adapter instanceof FieldsAdapter fields ? fields.fieldAt(index).field() : null;
        Class<?> type = adapter.typeAt(holder, index);
        if (value != null && type.isInstance(value)) {
            return adapter.replace(holder, index, held, value);
        }
        if (value != null) {
            carry.warnings.noLongerFits(field, value, type);
        }
        if (adapter.replace(holder, index, held, null)) {
            carry.journal.onUndo(() -> adapter.replace(holder, index, null, held));
        }
        return false;
    }
}
