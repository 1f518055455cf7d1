package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.bytecode.ClassFiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points a method reference such as {@code Files::exists} at a generated method that makes the same call. The JVM calls
 * a reference's target from a hidden class, where {@link OutsideRewriter} cannot see it. It does see the generated
 * method.
 */
final class ReferenceBridges {
    private static final String PREFIX = "molt$call$";

    private ReferenceBridges() {}

    /**
     * Redirects the class's method references to JDK methods that may reach outside the game. Each then points at a
     * bridge: a generated static method of the class that makes the same call.
     */
    static void addTo(ClassNode type) {
        Set<MethodNode> initializing = initializingMethods(type);
        for (MethodNode method : List.copyOf(type.methods)) {
            // A bridge is a static method of this class, so another thread that calls it waits until the class is
            // initialized. If the static initializer waits for that thread in turn, as with a parallel stream, they
            // deadlock. In such code, only a reference that goes straight into a static field gets a bridge.
            boolean mayDeadlock = initializing.contains(method) && usesOtherThreads(method);
            for (AbstractInsnNode instruction : method.instructions) {
                Handle target = ClassFiles.lambdaTarget(instruction);
                // Only "metafactory" sites are redirected. A serializable method reference, which uses another
                // bootstrap method, stores its target's name and so must keep that target.
                if (target != null
                        && (!mayDeadlock || instruction.getNext().getOpcode() == Opcodes.PUTSTATIC)
                        && OutsideCall.isJdk(target.getOwner())
                        && instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getName().equals("metafactory")
                        && OutsideRewriter.wouldWatch(callOf(target))) {
                    site.bsmArgs[1] = bridge(type, target, Type.getArgumentTypes(site.desc));
                }
            }
        }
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

    private static Handle bridge(ClassNode type, Handle target, Type[] captured) {
        boolean creates = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        if (!creates && target.getTag() != Opcodes.H_INVOKESTATIC) {
            // For a bound reference such as file::exists, the JVM requires the generated method's first parameter to
            // have exactly the type of the captured receiver.
            parameters.add(0, captured.length > 0 ? captured[0] : owner);
        }
        Type result = creates ? owner : Type.getReturnType(target.getDesc());
        String descriptor = Type.getMethodDescriptor(result, parameters.toArray(Type[]::new));
        // The generated method is named after the method that it calls, and not numbered, so that it has the same name
        // in each version of a patched class.
        String name = PREFIX + (target.getOwner() + "$" + (creates ? "new" : target.getName())).replace('/', '$');
        if (ClassFiles.method(type, name, descriptor) == null) {
            MethodNode bridge = new MethodNode(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC, name, descriptor, null, null);
            if (creates) {
                bridge.visitTypeInsn(Opcodes.NEW, target.getOwner());
                bridge.visitInsn(Opcodes.DUP);
            }
            for (Type parameter : parameters) {
                bridge.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), bridge.maxLocals);
                bridge.maxLocals += parameter.getSize();
            }
            bridge.instructions.add(callOf(target));
            bridge.visitInsn(result.getOpcode(Opcodes.IRETURN));
            bridge.maxStack = bridge.maxLocals + 2;
            type.methods.add(bridge);
        }
        return new Handle(
                Opcodes.H_INVOKESTATIC, type.name, name, descriptor, (type.access & Opcodes.ACC_INTERFACE) != 0);
    }

    private static MethodInsnNode callOf(Handle target) {
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
            default -> Opcodes.INVOKEVIRTUAL;
        };
        return new MethodInsnNode(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    }
}
