package dev.molt.internal.reload.runtime;

import dev.molt.internal.graph.access.AddedField;
import dev.molt.internal.reload.shape.FieldHome;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the run-time linking of patched code needs to know from a loader about its classes' current versions. A member
 * is given by its name and descriptor.
 */
public interface GrownClasses {
    /**
     * The flags of the members that the class's source declares; null for a class that has no source, such as a
     * lambda's.
     */
    @Nullable
    Map<String, Integer> membersOf(Class<?> type);

    /**
     * The companion that holds an instance method's code, even if the source has removed the method since. Returns null
     * if the code is in the class itself.
     */
    @Nullable
    Class<?> companionOf(Class<?> type, String member);

    AddedField addedField(Class<?> type, FieldHome home);

    VirtualCalls virtualCalls();
}
