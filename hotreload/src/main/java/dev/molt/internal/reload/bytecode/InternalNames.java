package dev.molt.internal.reload.bytecode;

/** Takes apart the JVM's internal names of classes, such as {@code game/Door$Lock}. */
public final class InternalNames {
    private InternalNames() {}

    /** Returns {@code game} for {@code game/Door$Lock}, and an empty string in the default package. */
    public static String packageOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    /** Returns {@code Door$Lock} for {@code game/Door$Lock}. */
    public static String withoutPackage(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** Returns {@code Lock} for {@code game/Door$Lock}. */
    public static String simpleName(String name) {
        return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('$')) + 1);
    }

    /** Returns {@code game/Door} for {@code game/Door$Lock}, and an empty string for a top-level class. */
    public static String outerOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('$')));
    }
}
