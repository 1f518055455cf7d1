package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.bytecode.ClassFiles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points a method reference such as {@code Files::exists} at a generated method that makes the same call. The JVM calls
 * a reference's target from a hidden class, where rewriters such as {@link OutsideRewriter} cannot see it. They
 * do see the generated method.
 */
final class ReferenceBridges {
    private ReferenceBridges() {}

    /**
     * Redirects the class's method references to JDK methods that may reach outside the game. Each then points at a
     * bridge: a generated static method of the class that makes the same call.
     */
    static void addTo(ClassNode type) {
        addTo(
                type,
                target -> OutsideCall.isJdk(target.getOwner())
                        && OutsideRewriter.wouldWatch(MemberAccess.callOf(target)));
    }

    /** Adds a bridge for each reference to a method that {@code needsBridge} accepts. */
    static void addTo(ClassNode type, Predicate<Handle> needsBridge) {

        for (MethodNode method : List.copyOf(type.methods)) {

            for (AbstractInsnNode instruction : method.instructions) {
                Handle target = ClassFiles.lambdaTarget(instruction);
                // Only "metafactory" sites are redirected. A serializable method reference, which uses another
                // bootstrap method, stores its target's name and so must keep that target.
                if (target != null
                        && instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getName().equals("metafactory")
                        && needsBridge.test(target)
                        && !mayDeadlock(type, method, site)) {
                    site.bsmArgs = site.bsmArgs.clone();
                    site.bsmArgs[1] = addBridge(type, target, site);
                }
            }
        }
    }

    /**
     * Whether a bridge for that reference could stop the program. A bridge is a static method of this class, so another
     * thread that calls it waits until the class is initialized. If the static initializer waits for that thread in
     * turn, as with a parallel stream, they deadlock. A reference that goes straight into a static field is safe.
     */
    private static boolean mayDeadlock(ClassNode type, MethodNode method, InvokeDynamicInsnNode site) {
        return site.getNext().getOpcode() != Opcodes.PUTSTATIC
                && initializingMethods(type).contains(method)
                && usesOtherThreads(method);
    }

    /** The static initializer, and the methods of its own class that it calls, directly or through one another. */
    private static Set<MethodNode> initializingMethods(ClassNode type) {
        Set<MethodNode> found = new HashSet<>();
        addWithCallees(type, ClassFiles.method(type, "<clinit>", "()V"), found);
        return found;
    }

    private static void addWithCallees(ClassNode type, @Nullable MethodNode method, Set<MethodNode> found) {
        if (method != null && found.add(method)) {
            OutsideRewriter.callsIn(method)
                    .filter(call -> call.owner.equals(type.name))
                    .forEach(call -> addWithCallees(type, ClassFiles.method(type, call.name, call.desc), found));
        }
    }

    private static boolean usesOtherThreads(MethodNode method) {
        return OutsideRewriter.callsIn(method)
                .map(OutsideCall::of)
                .anyMatch(kind -> kind == OutsideCall.PARALLEL || kind == OutsideCall.HAND_OFF);
    }

    private static Handle addBridge(ClassNode type, Handle target, InvokeDynamicInsnNode site) {
        MethodNode bridge = MemberAccess.bridge(target, site);
        if (ClassFiles.method(type, bridge.name, bridge.desc) == null) {
            // A library's classes are written without computing these. A constructor's call needs two more values.
            bridge.maxLocals = (Type.getArgumentsAndReturnSizes(bridge.desc) >> 2) - 1;
            bridge.maxStack = bridge.maxLocals + 2;
            type.methods.add(bridge);
        }
        boolean isInterface = (type.access & Opcodes.ACC_INTERFACE) != 0;
        return new Handle(Opcodes.H_INVOKESTATIC, type.name, bridge.name, bridge.desc, isInterface);
    }
}
