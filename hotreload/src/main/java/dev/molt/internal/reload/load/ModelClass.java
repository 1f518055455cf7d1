package dev.molt.internal.reload.load;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.rewrite.StateRewriter;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Loads a <em>model</em> of a patched class: a class with the members of its current source, and no code. The JVM makes
 * real {@code Field} and {@code Method} objects for the model, with generic types and annotations.
 * {@link ReflectionView} then presents those as members of the patched class. Each model has its own loader, so it can
 * be unloaded.
 */
final class ModelClass extends ClassLoader {
    private ModelClass(ScriptLoader parent) {
        super("model", parent);
    }

    static Class<?> of(Class<?> type) {
        ScriptLoader loader = requireNonNull(ScriptLoader.of(type));
        ClassNode source = new ClassNode();
        byte[] compiled =
                requireNonNull(loader.fileOf(type)).unit().file().classes().get(ScriptLoader.internalName(type));
        new ClassReader(requireNonNull(compiled)).accept(source, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        StateRewriter.openFinalFields(source);

        ClassNode model = new ClassNode();
        model.visit(source.version, Opcodes.ACC_ABSTRACT, source.name + "$$Model", null, "java/lang/Object", null);
        model.fields = source.fields;
        for (MethodNode method : source.methods) {
            if (method.name.equals("<init>")) {
                method.visitInsn(Opcodes.ACONST_NULL);
                method.visitInsn(Opcodes.ATHROW);
            } else {
                method.access = method.access & Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_NATIVE;
            }
            if (!method.name.equals("<clinit>")) {
                model.methods.add(method);
            }
        }
        byte[] bytes = ClassFiles.write(model);
        return new ModelClass(loader).defineClass(null, bytes, 0, bytes.length);
    }
}
