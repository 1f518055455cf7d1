package dev.molt.internal.compile;

import dev.molt.internal.project.Hashes;
import java.io.ByteArrayOutputStream;
import java.util.Collection;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Hashes what other files can depend on: signatures, constants and annotations, but no body and no local class. */
final class ApiHash {
    private ApiHash() {}

    static String of(Collection<byte[]> classes) {
        ByteArrayOutputStream api = new ByteArrayOutputStream();
        for (byte[] bytes : classes) {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
            if (type.outerClass == null) {
                type.fields.removeIf(field -> (field.access & Opcodes.ACC_SYNTHETIC) != 0);
                type.methods.removeIf(
                        method -> (method.access & Opcodes.ACC_SYNTHETIC) != 0 || method.name.equals("<clinit>"));
                type.innerClasses.removeIf(
                        inner -> !type.name.equals(inner.name) && !type.name.equals(inner.outerName));
                type.nestMembers = null;
                ClassWriter writer = new ClassWriter(0);
                type.accept(writer);
                api.writeBytes(writer.toByteArray());
            }
        }
        return Hashes.of(api.toByteArray());
    }
}
