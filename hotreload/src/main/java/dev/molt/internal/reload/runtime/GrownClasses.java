package dev.molt.internal.reload.runtime;

import dev.molt.internal.graph.access.AddedField;
import dev.molt.internal.reload.shape.FieldHome;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What linking asks of a loader about the version of a class that it runs at present. A member is a name and a descriptor. */
public interface GrownClasses {
    /** The flags of the members that the class's source declares; null for a class that has no source, such as a lambda's. */
    @Nullable
    Map<String, Integer> membersOf(Class<?> type);

    /** The companion that holds the code of an instance method, also of one that is gone; null for one in the class itself. */
    @Nullable
    Class<?> companionOf(Class<?> type, String member);

    AddedField addedField(Class<?> type, FieldHome home);

    VirtualCalls virtualCalls();
}
