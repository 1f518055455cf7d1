package dev.molt.internal.graph.access;

/** The names of companions: the classes in which patches put the methods that they add to a loaded class. */
public final class Companions {
    private static final String MARK = "$$Added";

    private Companions() {}

    /** The name of the class's companion for patch number {@code serial}, such as {@code Door$$Added2}. */
    public static String nameOf(String className, int serial) {
        return className + MARK + serial;
    }

    public static boolean isCompanion(String className) {
        return className.contains(MARK);
    }

    /** Strips the companion suffix, if there is one: {@code Door$$Added2} gives {@code Door}. */
    public static String ownerOf(String className) {
        int mark = className.indexOf(MARK);
        return mark < 0 ? className : className.substring(0, mark);
    }
}
