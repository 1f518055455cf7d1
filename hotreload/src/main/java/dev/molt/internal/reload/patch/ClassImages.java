package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.load.LoadedFile;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * One file's classes as the JVM has them, while a patch puts the new code into them. The JVM lets no class gain or lose a member. So a
 * method that is gone stays as it was, and a new one becomes a static method of a new <em>companion</em> class beside its own.
 */
final class ClassImages {
    private final Map<String, ClassNode> images;
    private final Set<String> loadedNames;
    private final Set<String> filled = new HashSet<>();
    private final int serial;

    ClassImages(Map<String, byte[]> loaded, int serial) {
        images = ClassFiles.read(loaded);
        loadedNames = loaded.keySet();
        this.serial = serial;
    }

    /** The companions that this patch adds are among them. */
    Map<String, ClassNode> all() {
        return images;
    }

    /** The class that holds, or is to hold, that method of the new version. */
    ClassNode holderOf(ClassNode type, MethodNode method) {
        ClassNode own = requireNonNull(images.get(type.name));
        MethodNode present = ClassFiles.method(own, method.name, method.desc);
        if (present != null && present.access == method.access) {
            return own;
        }
        return companion(
                type, each -> ClassFiles.method(each, method.name, staticDescriptor(type.name, method)) != null);
    }

    /** The class that holds a static field which the compiler has generated. A companion gets the field if none has it. */
    ClassNode holderOf(ClassNode type, FieldNode field) {
        ClassNode own = requireNonNull(images.get(type.name));
        ClassNode holder = ClassFiles.field(own, field.name) != null
                ? own
                : companion(type, each -> ClassFiles.field(each, field.name) != null);
        if (ClassFiles.field(holder, field.name) == null) {
            holder.fields.add(new FieldNode(
                    Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE | Opcodes.ACC_SYNTHETIC,
                    field.name,
                    field.desc,
                    null,
                    null));
        }
        return holder;
    }

    /** Puts a method of the new version in its place. */
    void put(ClassNode type, MethodNode method) throws NeedsSwap {
        ClassNode holder = holderOf(type, method);
        MethodNode placed = holder.name.equals(type.name) ? method : asStatic(type, method);
        if (!filled.add(holder.name + "." + placed.name + placed.desc)) {
            throw new NeedsSwap("the new methods named '" + method.name + "' differ only in being static");
        }
        int index = holder.methods.indexOf(ClassFiles.method(holder, placed.name, placed.desc));
        if (index >= 0) {
            holder.methods.set(index, placed);
        } else {
            holder.methods.add(placed);
        }
    }

    /** Copies the new version's constant values and enclosing method to the loaded class. */
    void putAttributes(ClassNode type) {
        ClassNode own = requireNonNull(images.get(type.name));
        own.outerClass = type.outerClass;
        own.outerMethod = type.outerMethod;
        own.outerMethodDesc = type.outerMethodDesc;
        for (FieldNode field : own.fields) {
            FieldNode newer = ClassFiles.field(type, field.name);
            field.value = newer == null ? field.value : newer.value;
        }
    }

    /** The method's descriptor in a companion, where {@code this} is the first parameter. */
    static String staticDescriptor(String owner, MethodNode method) {
        return (method.access & Opcodes.ACC_STATIC) != 0 ? method.desc : "(L" + owner + ";" + method.desc.substring(1);
    }

    /** The loaded companion of the class that passes the test, or else this patch's new one. */
    private ClassNode companion(ClassNode type, Predicate<ClassNode> holdsIt) {
        for (String name : loadedNames) {
            ClassNode image = requireNonNull(images.get(name));
            if (LoadedFile.isCompanionOf(name, type.name) && holdsIt.test(image)) {
                return image;
            }
        }
        return images.computeIfAbsent(LoadedFile.companionName(type.name, serial), name -> {
            ClassNode companion = new ClassNode();
            companion.visit(
                    type.version, Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC, name, null, "java/lang/Object", null);
            companion.sourceFile = type.sourceFile;
            // Calling a static method initializes its class, and still must.
            MethodVisitor initializer = companion.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
            initializer.visitLdcInsn(type.name.replace('/', '.'));
            initializer.visitMethodInsn(
                    Opcodes.INVOKESTATIC, "java/lang/Class", "forName", "(Ljava/lang/String;)Ljava/lang/Class;", false);
            initializer.visitInsn(Opcodes.RETURN);
            return companion;
        });
    }

    /** The method as a static one for a companion. Its variables keep their slots, so its code and stack map frames stay valid. */
    private static MethodNode asStatic(ClassNode type, MethodNode method) {
        MethodNode moved = new MethodNode(
                Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
                method.name,
                staticDescriptor(type.name, method),
                null,
                null);
        moved.instructions = method.instructions;
        moved.tryCatchBlocks = method.tryCatchBlocks;
        moved.localVariables = method.localVariables;
        if ((method.access & Opcodes.ACC_STATIC) == 0) {
            // A call on null must still throw.
            InsnList check = new InsnList();
            check.add(new VarInsnNode(Opcodes.ALOAD, 0));
            check.add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;"));
            check.add(new InsnNode(Opcodes.POP));
            moved.instructions.insert(check);
        }
        return moved;
    }
}
