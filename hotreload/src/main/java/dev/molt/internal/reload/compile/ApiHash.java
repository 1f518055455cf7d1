package dev.molt.internal.reload.compile;

import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.reload.bytecode.ClassFiles;
import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Hashes what other files can depend on: signatures, constants and annotations, but no body, private method or local
 * class.
 */
final class ApiHash {
    private ApiHash() {}

    static String of(Collection<byte[]> classes) {
        ByteArrayOutputStream api = new ByteArrayOutputStream();
        apisOf(classes).values().forEach(type -> api.writeBytes(ClassFiles.write(type)));
        return Hashes.of(api.toByteArray());
    }

    /** Parses the classes and strips everything but their API. Local and anonymous classes are left out. */
    static Map<String, ClassNode> apisOf(Collection<byte[]> classes) {
        Map<String, ClassNode> apis = new TreeMap<>();
        for (byte[] bytes : classes) {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
            if (type.outerClass == null) {
                type.fields.removeIf(field -> (field.access & Opcodes.ACC_SYNTHETIC) != 0);
                // A private field counts as API, as it can hide an inherited field of the same name. Only its constant
                // value is left out.
                type.fields.stream()
                        .filter(field -> (field.access & Opcodes.ACC_PRIVATE) != 0)
                        .forEach(field -> field.value = null);
                type.methods.removeIf(method -> (method.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_PRIVATE)) != 0
                        || method.name.equals("<clinit>"));
                type.innerClasses.removeIf(
                        inner -> !type.name.equals(inner.name) && !type.name.equals(inner.outerName));
                type.nestMembers = null;
                apis.put(type.name, type);
            }
        }
        return apis;
    }
}
