package dev.molt.internal.reload.rewrite;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.SerialVersionUIDAdder;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * Fixes a class's {@code serialVersionUID} at the value that it has without rewriting. Java derives the default value
 * from the class's members, and rewriting changes those.
 */
public final class SerialVersion {
    private SerialVersion() {}

    /**
     * Adds a {@code serialVersionUID} to the rewritten class, with the default value of the class as compiled. It does
     * nothing if the source declares one.
     */
    public static void declare(ClassNode rewritten, byte[] compiled) {
        // Skip interfaces, and records, whose default serialVersionUID is zero whatever their members are.
        if (rewritten.superName.equals("java/lang/Record") || (rewritten.access & Opcodes.ACC_INTERFACE) != 0) {
            return;
        }
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
        new ClassReader(compiled)
                .accept(
                        new SerialVersionUIDAdder(Opcodes.ASM9, null) {
                            @Override
                            protected void addSVUID(long version) {
                                rewritten.fields.add(new FieldNode(access, "serialVersionUID", "J", null, version));
                            }
                        },
                        ClassReader.SKIP_CODE);
    }
}
