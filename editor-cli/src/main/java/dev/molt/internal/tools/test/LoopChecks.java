package dev.molt.internal.tools.test;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Adds a call of {@link Timeouts#check} at a method's entry and at each jump backwards. */
final class LoopChecks extends MethodVisitor {
    private final Set<Label> behind = new HashSet<>();

    private LoopChecks(MethodVisitor next) {
        super(Opcodes.ASM9, next);
    }

    /**
     * Adds the timeout checks to every method. If one would then exceed the JVM's limit of 64 KB of code, the class is
     * returned unchanged.
     */
    static byte[] addTo(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        return new LoopChecks(super.visitMethod(access, name, descriptor, signature, exceptions));
                    }
                },
                0);
        try {
            return writer.toByteArray();
        } catch (MethodTooLargeException full) {
            return classFile;
        }
    }

    @Override
    public void visitCode() {
        super.visitCode();
        check();
    }

    @Override
    public void visitLabel(Label label) {
        behind.add(label);
        super.visitLabel(label);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        if (behind.contains(target)) {
            check();
        }
        super.visitJumpInsn(opcode, target);
    }

    private void check() {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Timeouts.class), "check", "()V", false);
    }
}
