package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.runtime.BirthRegister;
import dev.molt.internal.reload.runtime.PatchGate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Adds the calls that only a plain program needs, as it has no world to list its objects and no gap between frames. */
public final class PlainRewriter {
    private static final Handle BIRTH = RuntimeCalls.bootstrapIn(Type.getInternalName(BirthRegister.class), "link");
    private static final Handle GATE =
            RuntimeCalls.bootstrapIn(Type.getInternalName(PatchGate.class), "link", String.class);

    private PlainRewriter() {}

    /** Makes each constructor hand its object to the {@link BirthRegister}, right after {@code super(...)}. */
    public static byte[] registeringBirths(byte[] bytes) {
        return rewrite(
                bytes,
                (type, method, code) -> !method.name.equals("<init>")
                        ? code
                        : new MethodVisitor(Opcodes.ASM9, code) {
                            /**
                             * How many {@code new} instructions have not had their constructor call yet. While it is
                             * zero, a constructor call must be {@code super(...)} or {@code this(...)}.
                             */
                            private int unfinished;

                            @Override
                            public void visitTypeInsn(int opcode, String name) {
                                unfinished += opcode == Opcodes.NEW ? 1 : 0;
                                super.visitTypeInsn(opcode, name);
                            }

                            @Override
                            public void visitMethodInsn(
                                    int opcode, String owner, String name, String descriptor, boolean isInterface) {
                                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
                                if (name.equals("<init>") && unfinished > 0) {
                                    unfinished--;
                                } else if (name.equals("<init>") && owner.equals(type.getSuperName())) {
                                    super.visitVarInsn(Opcodes.ALOAD, 0);
                                    super.visitInvokeDynamicInsn("born", "(Ljava/lang/Object;)V", BIRTH);
                                }
                            }

                            @Override
                            public void visitMaxs(int maxStack, int maxLocals) {
                                super.visitMaxs(maxStack + 1, maxLocals);
                            }
                        });
    }

    /**
     * Makes each method begin by asking the {@link PatchGate}, which blocks during a commit. If the commit was undone
     * meanwhile, the method calls itself again with the same arguments, so that its restored old code runs.
     */
    public static byte[] gated(byte[] bytes) {
        return rewrite(
                bytes,
                (type, method, code) -> method.name.equals("<clinit>")
                        ? code
                        : new MethodVisitor(Opcodes.ASM9, code) {
                            @Override
                            public void visitCode() {
                                super.visitCode();
                                writeGate(
                                        type,
                                        method,
                                        new GeneratorAdapter(code, method.access, method.name, method.descriptor));
                            }

                            @Override
                            public void visitMaxs(int maxStack, int maxLocals) {
                                // The added call needs stack room for the method's arguments, which maxLocals covers,
                                // and up to two slots for the result.
                                super.visitMaxs(Math.max(maxStack, maxLocals + 2), maxLocals);
                            }
                        });
    }

    /**
     * Returns a call of the {@link PatchGate} to insert in the middle of a method, before a use of a static field.
     * There it holds other threads until the commit ends. On the committing thread, it throws if the static blocks that
     * are running again have been aborted for keeping another thread waiting too long.
     */
    public static InsnList askingGate(String methodName) {
        InsnList code = new InsnList();
        code.add(new InvokeDynamicInsnNode("pass", "()Z", GATE, methodName));
        code.add(new InsnNode(Opcodes.POP));
        return code;
    }

    private static void writeGate(ClassReader type, Header method, GeneratorAdapter code) {
        boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
        Label passed = new Label();
        code.visitInvokeDynamicInsn("pass", "()Z", GATE, method.name);
        code.visitJumpInsn(Opcodes.IFNE, passed);
        if (!isStatic) {
            code.loadThis();
        }
        code.loadArgs();
        code.visitMethodInsn(
                isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL,
                type.getClassName(),
                method.name,
                method.descriptor,
                (type.getAccess() & Opcodes.ACC_INTERFACE) != 0);
        code.returnValue();
        code.visitLabel(passed);
        code.getDelegate().visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        // The method's own code may begin with a stack map frame, and one instruction cannot have two.
        code.visitInsn(Opcodes.NOP);
    }

    private record Header(int access, String name, String descriptor) {}

    private interface MethodChange {
        MethodVisitor wrap(ClassReader type, Header method, MethodVisitor code);
    }

    private static byte[] rewrite(byte[] bytes, MethodChange change) {
        ClassReader type = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(type, 0);
        type.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] thrown) {
                        return change.wrap(
                                type,
                                new Header(access, name, descriptor),
                                super.visitMethod(access, name, descriptor, signature, thrown));
                    }
                },
                0);
        return writer.toByteArray();
    }
}
