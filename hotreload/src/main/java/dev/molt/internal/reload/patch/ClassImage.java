package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.shape.Access;
import dev.molt.internal.reload.shape.ClassTable;
import dev.molt.internal.reload.shape.FieldHome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Builds the patched bytes of one loaded class. The JVM lets no class gain or lose a member. So a deleted method stays
 * in the class, and a new one becomes a static method of a generated <em>companion</em> class.
 */
final class ClassImage {
    private final Shapes shapes;
    private final ClassNode source;
    private final ClassTable table;
    private final Map<String, byte[]> loaded;
    private final ClassNode own;
    private final Map<String, ClassNode> companions = new HashMap<>();

    /**
     * {@code source} is the class's new version, after {@link Relinker} has rewritten it. {@code loaded} has the
     * current bytes of the class and of its companions, by name. It lacks them if the class is new.
     */
    ClassImage(Shapes shapes, ClassNode source, Map<String, byte[]> loaded) {
        this.shapes = shapes;
        this.source = source;
        this.loaded = loaded;
        table = requireNonNull(shapes.tableOf(source.name));
        own = loaded.containsKey(source.name) ? ClassFiles.read(loaded.get(source.name)) : source;
    }

    /** Puts the patched bytes of the class and of all its companion classes into the map, by internal name. */
    void writeTo(Map<String, byte[]> classes) {
        if (own != source) {
            putMethods();
            putAttributes();
        }
        table.loaded().forEach(this::forwardIfLeft);
        classes.put(own.name, ClassFiles.write(own));
        for (String name : new HashSet<>(table.companions().values())) {
            ClassNode companion = companions.get(name);
            classes.put(name, companion == null ? requireNonNull(loaded.get(name)) : ClassFiles.write(companion));
        }
    }

    private void putMethods() {
        List<MethodNode> spareCases = new ArrayList<>();
        for (MethodNode method : source.methods) {
            String member = method.name + method.desc;
            String companion = table.companionOf(member, method.access);
            Integer slot = table.loaded().get(member);
            if (companion != null && !Access.isAbstract(method.access)) {
                put(companion(companion), MovedCode.asStatic(table, method));
            } else if (method.name.equals("<init>") && !table.isInPlace(member, method.access)) {
                spareCases.add(method);
            }
            if (slot != null && (method.name.equals("<init>") || table.isInPlace(member, method.access))) {
                method.access = slot;
                put(own, method);
            }
        }
        if (!spareCases.isEmpty()) {
            put(own, MovedCode.spareConstructor(table, spareCases));
        }
    }

    /**
     * Makes a loaded method forward to its code, if that has moved to another class. Virtual calls and existing method
     * references still reach the loaded method.
     */
    private void forwardIfLeft(String member, int slot) {
        Integer declared = shapes.source.access(own.name, member);
        boolean isDispatcher = table.dispatchers().contains(member);
        if (member.indexOf('(') < 0
                || member.startsWith("<")
                || (slot & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0
                || declared != null && table.isInPlace(member, declared)
                || declared == null && !isDispatcher && (slot & Opcodes.ACC_SYNTHETIC) != 0) {
            return;
        }
        String declarer = shapes.source.declarer(own.name, member);
        Integer access = declarer == null ? null : shapes.source.access(declarer, member);
        if (declarer != null
                && access != null
                && Access.isStatic(access) == Access.isStatic(slot)
                && (declarer.equals(own.name) || !Access.isPrivate(access))) {
            put(
                    own,
                    LinkedCode.forwarding(
                            slot,
                            own.name,
                            member,
                            Access.isVirtual(access)
                                    ? new MemberLink.Dispatched(own.name)
                                    : MemberLink.of(shapes, own.name, member, true)));
        } else if (isDispatcher) {
            put(own, LinkedCode.forwarding(slot, own.name, member, new MemberLink.Dispatched(own.name)));
        }
    }

    /** Copies what the JVM lets a redefinition change besides code: annotations, constants and inner class data. */
    private void putAttributes() {
        own.outerClass = source.outerClass;
        own.outerMethod = source.outerMethod;
        own.outerMethodDesc = source.outerMethodDesc;
        own.innerClasses = source.innerClasses;
        own.visibleAnnotations = source.visibleAnnotations;
        for (FieldNode field : own.fields) {
            FieldNode newer = ClassFiles.field(source, field.name);
            if (newer != null && FieldHome.of(field, 0).equals(table.fields().get(newer.name + newer.desc))) {
                field.value = newer.value;
                field.visibleAnnotations = newer.visibleAnnotations;
            }
        }
    }

    private static void put(ClassNode holder, MethodNode method) {
        int index = holder.methods.indexOf(ClassFiles.method(holder, method.name, method.desc));
        if (index >= 0) {
            holder.methods.set(index, method);
        } else {
            holder.methods.add(method);
        }
    }

    private ClassNode companion(String name) {
        return companions.computeIfAbsent(
                name, unused -> loaded.containsKey(name) ? ClassFiles.read(loaded.get(name)) : newCompanion(name));
    }

    private ClassNode newCompanion(String name) {
        ClassNode companion = new ClassNode();
        companion.visit(
                source.version,
                Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
                name,
                null,
                "java/lang/Object",
                null);
        companion.sourceFile = source.sourceFile;
        // Calling a static method initializes its class. A method that has moved to the companion must still do that,
        // so the companion's initializer loads the original class.
        MethodVisitor initializer = companion.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        initializer.visitLdcInsn(source.name.replace('/', '.'));
        initializer.visitMethodInsn(
                Opcodes.INVOKESTATIC, "java/lang/Class", "forName", "(Ljava/lang/String;)Ljava/lang/Class;", false);
        initializer.visitInsn(Opcodes.RETURN);
        return companion;
    }
}
