package dev.molt.internal.reload.rewrite;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.SerialVersionUIDAdder;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Java serialization derives a class's default version from its members, which rewriting changes. */
public final class SerialVersion {
    private SerialVersion() {}

    /** Has the rewritten class declare the version that the compiled one has by default, unless it has a version of its own. */
    public static void declare(ClassNode rewritten, byte[] compiled) {
        // The default version of a record is always zero.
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
