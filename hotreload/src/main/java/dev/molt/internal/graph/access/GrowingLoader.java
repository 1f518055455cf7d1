package dev.molt.internal.graph.access;

import java.lang.reflect.Member;
import java.util.List;

/** A loader whose classes may have other members in their source than in the JVM. {@link JdkHooks} has reflection ask it. */
public interface GrowingLoader {
    SourceMembers sourceMembers();

    /** What reflection is to say of the loader's classes. Safe on any thread. */
    interface SourceMembers {
        /** {@code loaded} is the JVM's own answer: fields, methods or constructors. The result is an array of the same type. */
        Member[] of(Class<?> type, Member[] loaded, boolean publicOnly);

        /** The class's own fields whose values are in {@link Cell}s. */
        List<OpenField> addedFields(Class<?> type);

        /** Whether any version of the class has had an instance field in a cell. */
        boolean hasCells(Class<?> type);

        /** Hears that the calling code asks for all of the class's fields, or all of its methods. */
        void noteListing(Class<?> type, boolean ofFields);
    }
}
