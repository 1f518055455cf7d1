package dev.molt.internal.reload.plan;

import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.rewrite.MemberAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Finds the classes that must share a loader with a given class, its <em>ties</em>. To the JVM, classes in different
 * loaders are in different packages. Package access between them throws, a sealed class refuses its subclass, and an
 * override of a package-private method is silently ignored.
 *
 * <p>A plain use of a public class's package-private member needs no tie, as {@link MemberAccess} can link it across
 * loaders.
 */
final class PackageTies {
    private static final int VISIBLE = Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED;

    private final ClassLinks user;
    private final Function<String, @Nullable ClassLinks> scriptClasses;
    private final Set<String> tied = new HashSet<>();
    private final Map<String, String> declarers = new HashMap<>();

    private PackageTies(ClassLinks user, Function<String, @Nullable ClassLinks> scriptClasses) {
        this.user = user;
        this.scriptClasses = scriptClasses;
    }

    static PackageTies of(ClassLinks user, Function<String, @Nullable ClassLinks> scriptClasses) {
        PackageTies ties = new PackageTies(user, scriptClasses);
        ties.tied.addAll(user.permitted());
        user.mentioned().forEach(ties::checkClass);
        user.uses().forEach(ties::checkUse);
        ties.checkOverrides();
        return ties;
    }

    /** The names of the classes with which the using class must share a loader. */
    Set<String> tied() {
        return tied;
    }

    /**
     * The package-private or protected members that the class uses without a tie, by {@link MemberAccess#key}, each
     * with its declaring class.
     */
    Map<String, String> declarers() {
        return declarers;
    }

    private void checkClass(String name) {
        ClassLinks other = scriptClasses.apply(name);
        if (other != null && inUsersPackage(other) && (other.access() & Opcodes.ACC_PUBLIC) == 0) {
            tied.add(name);
        }
    }

    private void checkUse(ClassLinks.Use use) {
        for (ClassLinks declarer : lineage(use.owner())) {
            Integer access = declarer.members().get(use.member());
            if (access != null) {
                if (inUsersPackage(declarer)
                        && (access & Opcodes.ACC_PUBLIC) == 0
                        && !reachesAsSubclass(use, declarer, access)) {
                    if (isLinkable(use, declarer)) {
                        declarers.put(MemberAccess.key(use.owner(), use.member()), declarer.name());
                    } else {
                        tied.add(declarer.name());
                    }
                }
                return;
            }
        }
    }

    /**
     * Whether the use can go through a method handle, and so needs no shared loader. A {@code super} call or a method
     * reference cannot, as the JVM checks its access against the calling class.
     */
    private static boolean isLinkable(ClassLinks.Use use, ClassLinks declarer) {
        return (declarer.access() & Opcodes.ACC_PUBLIC) != 0
                && !use.viaSuper()
                && !use.viaHandle()
                && !MemberAccess.isCalledByHandle(use.member());
    }

    private boolean reachesAsSubclass(ClassLinks.Use use, ClassLinks declarer, int access) {
        return (access & Opcodes.ACC_PROTECTED) != 0
                && descends(user.name(), declarer)
                && (use.viaSuper() || (access & Opcodes.ACC_STATIC) != 0 || descends(use.owner(), user));
    }

    private void checkOverrides() {
        for (ClassLinks above : lineage(user.superName())) {
            above.members().forEach((member, access) -> {
                boolean packageMethod = member.indexOf('(') > 0
                        && !member.startsWith("<")
                        && (access & (VISIBLE | Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) == 0;
                if (packageMethod && inUsersPackage(above) && user.members().containsKey(member)) {
                    tied.add(above.name());
                }
            });
        }
    }

    private boolean descends(String name, ClassLinks ancestor) {
        return lineage(name).stream().anyMatch(each -> each.name().equals(ancestor.name()));
    }

    /**
     * Returns the class and its superclasses, as far as they are script classes. Interfaces are left out, as they have
     * no package-private members.
     */
    private List<ClassLinks> lineage(String name) {
        List<ClassLinks> line = new ArrayList<>();
        for (ClassLinks each = scriptClasses.apply(name); each != null; each = scriptClasses.apply(each.superName())) {
            line.add(each);
        }
        return line;
    }

    private boolean inUsersPackage(ClassLinks other) {
        return InternalNames.packageOf(other.name()).equals(InternalNames.packageOf(user.name()));
    }
}
