package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.FieldHome;

/** How an instruction must reach a field or method that patches may have added, renamed or moved. */
sealed interface MemberLink {
    MemberLink AS_COMPILED = new AsCompiled();
    MemberLink SPARE_CONSTRUCTOR = new SpareConstructor();

    /** The JVM finds the right member by itself. */
    record AsCompiled() implements MemberLink {}

    /**
     * A constructor that a patch has added. Its code is a branch of the spare constructor that the class got at its
     * first load.
     */
    record SpareConstructor() implements MemberLink {}

    /** A call of a companion's static method, which has that name and descriptor. */
    record InCompanion(String companion, String member) implements MemberLink {}

    /** A virtual call of a method that the loaded class lacks. It goes through {@code invokedynamic}. */
    record Dispatched(String declarer) implements MemberLink {}

    /**
     * A non-virtual call, such as {@code super.update()}, that must run the version of the method in the class
     * {@code declarer}, where the JVM by itself would choose another class's version.
     */
    record Exactly(String declarer) implements MemberLink {}

    /**
     * A use of a field that a patch has added, and that is therefore stored in cells, or of a field whose name or
     * modifiers in the loaded class differ from those in the source.
     */
    record ToField(String declarer, int access, FieldHome home) implements MemberLink {}

    /**
     * Decides how an instruction that refers to that member of {@code owner} must be linked. {@code viaSuper} is true
     * for an {@code invokespecial} instruction, such as a {@code super} call.
     */
    static MemberLink of(Shapes shapes, String owner, String member, boolean viaSuper) {
        if (!shapes.isScript(owner)) {
            return AS_COMPILED;
        }
        String declarer = member.startsWith("<") ? owner : shapes.source.declarer(owner, member);
        Integer access = declarer == null ? null : shapes.source.access(declarer, member);
        if (declarer == null || access == null) {
            return AS_COMPILED;
        }
        ClassTable table = shapes.tableOf(declarer);
        if (member.startsWith("<")) {
            return table == null || table.isInPlace(member, access) ? AS_COMPILED : SPARE_CONSTRUCTOR;
        } else if (member.indexOf('(') < 0) {
            return ofField(shapes, owner, member, declarer, access);
        }
        String found = shapes.loaded.declarer(owner, member);
        Integer slot = found == null ? null : shapes.loaded.access(found, member);
        if (Access.isVirtual(access) && !viaSuper) {
            // A plain virtual call works if the loaded class has the method, as Dispatchers makes it reach the right
            // override.
            return slot != null && Access.isVirtual(slot) && Access.isAsVisible(slot, access)
                    ? AS_COMPILED
                    : new Dispatched(declarer);
        }
        String companion = table == null ? null : table.companionOf(member, access);
        if (table != null && companion != null) {
            return new InCompanion(companion, table.staticForm(member, access));
        }
        return declarer.equals(found)
                        || found != null
                                && !shapes.isScript(declarer)
                                && Dispatchers.passesThrough(shapes, found, member)
                ? AS_COMPILED
                : new Exactly(declarer);
    }

    private static MemberLink ofField(Shapes shapes, String owner, String member, String declarer, int access) {
        ClassTable table = shapes.tableOf(declarer);
        FieldHome home = table == null ? null : table.fields().get(member);
        Integer slot = shapes.loaded.access(declarer, member);
        boolean isHome = home == null || !home.isInCells() && member.equals(home.name() + home.descriptor());
        if (isHome
                && slot != null
                && Access.servesAsField(slot, access)
                && declarer.equals(shapes.loaded.declarer(owner, member))) {
            return AS_COMPILED;
        }
        // "home" is null if the declaring class was never patched, so its field has not moved. The instruction still
        // needs relinking, because the JVM would find a subclass's field of the same name, which the source has
        // removed.
        return new ToField(declarer, access, home != null ? home : FieldHome.UNMOVED);
    }
}
