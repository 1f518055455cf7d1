package dev.molt.internal.reload.load;

import dev.molt.internal.graph.access.LoadedClasses;
import dev.molt.internal.graph.access.OpenField;
import java.lang.invoke.MethodHandle;
import java.lang.runtime.ObjectMethods;

/**
 * The JDK builds each record's {@code equals}, {@code hashCode} and {@code toString} from a few shared method handles.
 * Each handle caches the type that it was last adapted to, which keeps that class loaded until another record comes.
 */
final class RecordHandles {
    private RecordHandles() {}

    /** Empties those caches, so that they hold no class of the scripts. */
    static void clearCaches() {
        if (!LoadedClasses.isInitialized(ObjectMethods.class)) {
            return;
        }
        for (OpenField shared : OpenField.staticsOf(ObjectMethods.class)) {
            if (shared.isReference() && shared.get(null) instanceof MethodHandle handle) {
                // JDK 17 has only asTypeCache. Later versions have asTypeSoftCache too.
                OpenField.instanceFieldsOf(MethodHandle.class).stream()
                        .filter(field -> field.name().startsWith("asType"))
                        .forEach(cache -> cache.set(handle, null));
            }
        }
    }
}
