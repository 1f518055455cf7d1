package dev.molt.internal.graph.access;

import java.lang.reflect.Member;
import java.util.List;

/**
 * A class loader whose classes can be patched, so that their source may declare other members than the JVM has loaded.
 * {@link JdkHooks} makes reflection ask this loader for the members.
 */
public interface GrowingLoader {
    SourceMembers sourceMembers();

    /** Tells reflection which members the current source declares. Safe on any thread. */
    interface SourceMembers {
        /**
         * Turns the JVM's own list of fields, methods or constructors, {@code loaded}, into those that the source
         * declares now. The result is an array of the same type.
         */
        Member[] of(Class<?> type, Member[] loaded, boolean publicOnly);

        /** The class's own fields whose values are in {@link Cell}s. */
        List<OpenField> addedFields(Class<?> type);

        /** Whether a patch has ever given the class an instance field of a reference type. */
        boolean hasCells(Class<?> type);

        /** Called when code lists all of the class's fields or methods, as with {@code getDeclaredFields()}. */
        void noteListing(Class<?> type, boolean ofFields);
    }
}
