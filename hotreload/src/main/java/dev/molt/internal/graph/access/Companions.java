package dev.molt.internal.graph.access;

/** The names of companions: the classes in which patches put the methods that they add to a loaded class. */
public final class Companions {
    private static final String MARK = "$$Added";

    private Companions() {}

    /** The companion that the patch with that number gives the class. */
    public static String nameOf(String className, int serial) {
        return className + MARK + serial;
    }

    public static boolean isCompanion(String className) {
        return className.contains(MARK);
    }

    /** The class whose companion it is, or else the class itself. */
    public static String ownerOf(String className) {
        int mark = className.indexOf(MARK);
        return mark < 0 ? className : className.substring(0, mark);
    }
}
