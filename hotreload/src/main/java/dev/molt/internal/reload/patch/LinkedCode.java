package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.rewrite.RuntimeCalls;
import dev.molt.internal.reload.runtime.GrowthRuntime;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.FieldHome;
import dev.molt.internal.reload.shape.NewArguments;
import dev.molt.internal.reload.shape.Spares;
import java.util.Arrays;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Writes the instructions for each kind of {@link MemberLink}. */
final class LinkedCode {
    private static final String RUNTIME = Type.getInternalName(GrowthRuntime.class);
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Handle FIELD = RuntimeCalls.bootstrapIn(
            RUNTIME, "linkField", String.class, int.class, String.class, String.class, int.class);
    private static final Handle VIRTUAL = RuntimeCalls.bootstrapIn(RUNTIME, "linkVirtual", String.class, String.class);
    private static final Handle EXACTLY = RuntimeCalls.bootstrapIn(RUNTIME, "linkExactly", String.class, String.class);
    private static final Handle ARGUMENTS = RuntimeCalls.bootstrapIn(RUNTIME, "linkArguments", String.class);

    private LinkedCode() {}

    static Handle handle(MemberLink.InCompanion link) {
        int split = link.member().indexOf('(');
        return new Handle(
                Opcodes.H_INVOKESTATIC,
                link.companion(),
                link.member().substring(0, split),
                link.member().substring(split),
                false);
    }

    /** Rewrites one call instruction of the method so that it reaches its target as the link says. */
    static void call(MethodNode method, MethodInsnNode call, MemberLink link) {
        String site =
                erased(call.getOpcode() == Opcodes.INVOKESTATIC ? call.desc : "(" + OBJECT + call.desc.substring(1));
        if (link instanceof MemberLink.InCompanion where) {
            method.instructions.set(
                    call,
                    new MethodInsnNode(
                            Opcodes.INVOKESTATIC,
                            where.companion(),
                            call.name,
                            handle(where).getDesc()));
        } else if (link instanceof MemberLink.Dispatched virtual) {
            method.instructions.set(
                    call, new InvokeDynamicInsnNode(call.name, site, VIRTUAL, virtual.declarer(), call.desc));
        } else if (link instanceof MemberLink.Exactly exactly) {
            method.instructions.set(
                    call, new InvokeDynamicInsnNode(call.name, site, EXACTLY, exactly.declarer(), call.desc));
        } else if (link instanceof MemberLink.SpareConstructor) {
            String packing =
                    Type.getMethodDescriptor(Type.getType(NewArguments.class), Type.getArgumentTypes(call.desc));
            method.instructions.insertBefore(
                    call, new InvokeDynamicInsnNode("arguments", erased(packing), ARGUMENTS, call.desc));
            call.desc = Spares.CONSTRUCTOR;
        }
    }

    static void useField(MethodNode method, FieldInsnNode use, MemberLink.ToField link) {
        boolean writes = ClassFiles.isFieldStore(use);
        String holder = Access.isStatic(link.access()) ? "" : OBJECT.getDescriptor();
        InvokeDynamicInsnNode dynamic = new InvokeDynamicInsnNode(
                use.name,
                erased(writes ? "(" + holder + use.desc + ")V" : "(" + holder + ")" + use.desc),
                FIELD,
                link.declarer(),
                link.access(),
                link.home().equals(FieldHome.UNMOVED) ? use.name : link.home().name(),
                use.desc,
                link.home().serial());
        method.instructions.set(use, dynamic);
    }

    /**
     * Generates a method with the name and descriptor {@code member}, which only passes its arguments on to the code
     * that {@code link} leads to, and returns the result.
     */
    static MethodNode forwarding(int access, String owner, String member, MemberLink link) {
        int split = member.indexOf('(');
        MethodNode method = new MethodNode(access, member.substring(0, split), member.substring(split), null, null);
        GeneratorAdapter code = new GeneratorAdapter(method, access, method.name, method.desc);
        if (!Access.isStatic(access)) {
            code.loadThis();
        }
        code.loadArgs();
        MethodInsnNode call = new MethodInsnNode(
                Access.isStatic(access) ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL,
                owner,
                method.name,
                method.desc);
        method.instructions.add(call);
        code.returnValue();
        call(method, call, link);
        return method;
    }

    /**
     * Code that throws a {@code NullPointerException} if {@code this} is null. A method that has moved to a companion
     * is static, so the JVM no longer checks that.
     */
    static InsnList receiverCheck(String className, String methodName) {
        InsnList check = new InsnList();
        check.add(new VarInsnNode(Opcodes.ALOAD, 0));
        check.add(new LdcInsnNode(GrowthRuntime.invoking(className, methodName)));
        check.add(new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                RUNTIME,
                "requireReceiver",
                "(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;"));
        check.add(new InsnNode(Opcodes.POP));
        return check;
    }

    private static String erased(String descriptor) {
        return Type.getMethodDescriptor(
                Type.getReturnType(descriptor),
                Arrays.stream(Type.getArgumentTypes(descriptor))
                        .map(parameter -> parameter.getSort() >= Type.ARRAY ? OBJECT : parameter)
                        .toArray(Type[]::new));
    }
}
