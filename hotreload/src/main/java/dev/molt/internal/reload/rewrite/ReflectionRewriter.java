package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.runtime.ReflectionRuntime;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes a script's reflection work across loaders as it does within the one loader of a built game. */
final class ReflectionRewriter {
    static final String RUNTIME = Type.getInternalName(ReflectionRuntime.class);

    private static final Pattern CHECKS_ACCESS = Pattern.compile(
            "java/lang/reflect/(Constructor\\.newInstance|Method\\.invoke|Field\\.[gs]et(Boolean|Byte|Char|Short|Int|Long|Float|Double)?)");

    private ReflectionRewriter() {}

    static void rewrite(ClassNode type, MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (!(instruction instanceof MethodInsnNode call) || !call.owner.startsWith("java/lang/")) {
                continue;
            }
            if (call.owner.equals("java/lang/Class")) {
                if (call.name.equals("newInstance")) {
                    method.instructions.insertBefore(call, lookup());
                    method.instructions.set(
                            call,
                            runtime(
                                    "newInstance",
                                    "(Ljava/lang/Class;Ljava/lang/invoke/MethodHandles$Lookup;)Ljava/lang/Object;"));
                } else if (isForNameWithLoader(call)) {
                    call.owner = RUNTIME;
                }
            } else if (CHECKS_ACCESS.matcher(call.owner + "." + call.name).matches()) {
                // Call setAccessible first where needed, but leave the reflective call in this class, because the JVM
                // checks access against the class that makes it.
                InsnList opening = copyReceiver(call);
                opening.add(new LdcInsnNode(Type.getObjectType(type.name)));
                opening.add(runtime("openWithinPackage", "(Ljava/lang/reflect/AccessibleObject;Ljava/lang/Class;)V"));
                method.instructions.insertBefore(call, opening);
            }
        }
    }

    static boolean isForNameWithLoader(MethodInsnNode call) {
        return call.owner.equals("java/lang/Class")
                && call.name.equals("forName")
                && Type.getArgumentCount(call.desc) == 3;
    }

    static MethodInsnNode lookup() {
        return new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                "java/lang/invoke/MethodHandles",
                "lookup",
                "()Ljava/lang/invoke/MethodHandles$Lookup;");
    }

    static MethodInsnNode runtime(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, RUNTIME, name, descriptor);
    }

    /** Puts a copy of the receiver on top of the call's one or two arguments. */
    private static InsnList copyReceiver(MethodInsnNode call) {
        Type[] arguments = Type.getArgumentTypes(call.desc);
        List<Integer> opcodes;
        if (arguments.length == 1) {
            opcodes = List.of(Opcodes.DUP2, Opcodes.POP);
        } else if (arguments[1].getSize() == 1) {
            opcodes = List.of(Opcodes.DUP2_X1, Opcodes.POP2, Opcodes.DUP_X2);
        } else {
            opcodes = List.of(Opcodes.DUP2_X2, Opcodes.POP2, Opcodes.DUP2_X2, Opcodes.POP);
        }
        InsnList code = new InsnList();
        opcodes.forEach(opcode -> code.add(new InsnNode(opcode)));
        return code;
    }
}
