package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.plan.FileFeature;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ClassTable;
import java.util.Optional;
import org.objectweb.asm.Opcodes;

/**
 * Makes virtual calls respect the overrides that patches add or remove. The JVM chooses only among loaded methods.
 * Where the source calls for another, the loaded method becomes a <em>dispatcher</em>, which asks {@code VirtualCalls}
 * what to run. For example, if {@code Boss} gains an override of {@code Enemy.hit}, then {@code Enemy.hit} becomes one.
 */
final class Dispatchers {
    /** A loaded method, by class and by name and descriptor. */
    record LoadedMethod(String className, String member) {}

    private Dispatchers() {}

    /**
     * Whether the loaded method is still just a pass-through: an override that Molt added at the class's first load,
     * and that only calls the version inherited from the JDK, the engine or a library.
     */
    static boolean passesThrough(Shapes shapes, String className, String member) {
        ClassTable table = shapes.tableOf(className);
        return shapes.isScript(className)
                && shapes.passThroughsOf(className).containsKey(member)
                && (table == null || !table.dispatchers().contains(member))
                && shapes.source.access(className, member) == null;
    }

    /**
     * Returns the loaded method that must become a dispatcher, or empty if none must. That is the method which the JVM
     * would call on an object of the class {@code receiver}, if the source now says that another override should run.
     */
    static Optional<LoadedMethod> neededFor(Shapes shapes, String receiver, String member) throws NeedsSwap {
        String wanted = shapes.source.select(receiver, member, any -> true);
        String selected = shapes.loaded.select(receiver, member, any -> true);
        if (wanted == null
                || selected == null
                || Access.isAbstract(requireNonNull(shapes.source.access(wanted, member)))) {
            return Optional.empty();
        }
        ClassTable table = shapes.tableOf(selected);
        int slot = requireNonNull(shapes.loaded.access(selected, member));
        String name = member.substring(0, member.indexOf('('));
        if (shapes.isScript(selected)
                && (slot & ~requireNonNull(shapes.source.access(wanted, member)) & Opcodes.ACC_SYNCHRONIZED) != 0) {
            throw new NeedsSwap(shapes.pathOf(selected), "the JVM would go on locking for the method '" + name + "'");
        }
        if (selected.equals(wanted) && !Access.isAbstract(slot)
                || table != null && table.dispatchers().contains(member)
                || !shapes.isScript(wanted)
                        && (!shapes.isScript(selected) || passesThrough(shapes, selected, member))) {
            return Optional.empty();
        }
        if (Access.isAbstract(slot)
                && (requireNonNull(shapes.program().classNamed(receiver)).access() & Opcodes.ACC_ABSTRACT) != 0) {
            return Optional.empty();
        } else if (Access.isAbstract(slot) || !shapes.isScript(selected)) {
            throw new NeedsSwap(
                    shapes.pathOf(shapes.isScript(wanted) ? wanted : selected),
                    "the JVM cannot be told of the new method '" + name + "'");
        } else if (member.equals(FileFeature.HASHING_METHODS.get(0))) {
            // A class without a hashCode of its own gets one that Molt generates. A dispatcher chooses only among the
            // methods in the source, so it could not choose the generated one.
            throw new NeedsSwap(shapes.pathOf(selected), "a subclass has gained or lost hashCode");
        }
        return Optional.of(new LoadedMethod(selected, member));
    }
}
