package dev.molt.internal.reload.update;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.bytecode.FieldName;
import dev.molt.internal.reload.carry.LiveObjects;
import dev.molt.internal.reload.carry.Statics;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field of the currently loaded code, with access to the live objects that have it. */
record LiveField(Field field, Generation generation) {
    /** Looks up the field in that generation. Returns null if it does not exist, or its class was never initialized. */
    static @Nullable LiveField of(FieldName name, Generation generation) {
        Class<?> owner = generation.load(name.owner());
        Field field = owner == null || !ScriptLoader.isInitialized(owner)
                ? null
                : Layout.of(owner).declaredField(name.name());
        return field == null ? null : new LiveField(field, generation);
    }

    List<Object> holders(LiveWorld world) {
        return Modifier.isStatic(field.getModifiers())
                ? List.of(Statics.HOLDER)
                : LiveObjects.of(Set.of(field.getDeclaringClass()), world, generation);
    }

    @Nullable
    Object get(Object holder) {
        return OpenField.of(field).get(holder);
    }
}
