package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.InitializerFinder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Rewrites a class so that a reload can move its state: final fields become writable, each initializer gets a method of
 * its own, and the static initializer reports its start and end.
 */
public final class StateRewriter {

    /**
     * The fields that Java serialization reads only if they are final. They describe the class, and are not game state.
     */
    public static final Set<String> SERIAL_FIELDS = Set.of("serialVersionUID", "serialPersistentFields");

    private StateRewriter() {}

    /**
     * Makes each static field's initializer begin at a new label. Call it before the class is rewritten. The
     * initializer then stays whole if its first instruction is replaced or gets code before it, as happens to {@code
     * LocalDate.now()}. An instance field's initializer begins by loading {@code this}, which no rewriter changes.
     */
    static void markStaticInitializers(ClassNode type, Map<String, InitializerFinder.Found> initializers) {
        initializers.replaceAll((field, found) -> {
            if (found.store().getOpcode() != Opcodes.PUTSTATIC) {
                return found;
            }
            LabelNode start = new LabelNode();
            ClassFiles.ensureStaticInitializer(type).instructions.insertBefore(found.first(), start);
            return new InitializerFinder.Found(
                    found.initializer(), start, found.store(), found.standIns(), found.temporaries());
        });
    }

    static void open(ClassNode type, Collection<InitializerFinder.Found> initializers) {
        initializers.stream()
                .filter(found -> found.initializer().kind() != Initializer.Kind.ENTANGLED)
                .forEach(found -> type.methods.add(extract(found)));
        SetUpCopies.addTo(type, initializers);
        type.methods.forEach(method -> HashRewriter.reportClones(method, RuntimeCalls.OWNER));
        if (type.superName.equals("java/lang/Enum")) {
            type.methods.forEach(method -> HashRewriter.afterEnumConstructor(
                    method, RuntimeCalls.call("constantMade", "(Ljava/lang/Enum;)V")));
        }
        reportInitialization(type);
        openFinalFields(type);
    }

    /**
     * Removes {@code final} from static fields and records' fields, which a reload must write and the JIT would treat
     * as constants. An interface's fields stay final, as the JVM demands.
     */
    public static void openFinalFields(ClassNode type) {
        for (FieldNode field : (type.access & Opcodes.ACC_INTERFACE) == 0 ? type.fields : List.<FieldNode>of()) {
            boolean carriedStatic = isStaticFinal(field)
                    && field.value == null
                    && !SERIAL_FIELDS.contains(field.name)
                    && (field.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) == 0;
            if (carriedStatic
                    || type.superName.equals("java/lang/Record") && (field.access & Opcodes.ACC_STATIC) == 0) {
                field.access &= ~Opcodes.ACC_FINAL;
            }
        }
    }

    static boolean isStaticFinal(FieldNode field) {
        return (field.access & Opcodes.ACC_STATIC) != 0 && (field.access & Opcodes.ACC_FINAL) != 0;
    }

    /**
     * Copies the initializer into a method that returns its value. For an instance field, the copied code leaves an
     * unused {@code this} on the stack below that value.
     */
    private static MethodNode extract(InitializerFinder.Found found) {
        boolean isStatic = found.store().getOpcode() == Opcodes.PUTSTATIC;
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | (isStatic ? Opcodes.ACC_STATIC : 0);
        MethodNode method = new MethodNode(
                access, Initializer.METHOD_PREFIX + found.store().name, "()Ljava/lang/Object;", null, null);
        Map<LabelNode, LabelNode> labels = new HashMap<>() {
            @Override
            public LabelNode get(Object original) {
                return computeIfAbsent((LabelNode) original, unused -> new LabelNode());
            }
        };
        // Also copy the labels just before the initializer. They carry its line number, and a stack map frame may refer
        // to one as the place of a "new".
        AbstractInsnNode first = found.first();
        while (first.getPrevious() != null && first.getPrevious().getOpcode() < 0) {
            first = first.getPrevious();
        }
        // Copy the nearest line number before the initializer, which has none of its own if it shares a line with an
        // earlier statement.
        for (AbstractInsnNode each = found.first();
                each != null && method.instructions.size() == 0;
                each = each.getPrevious()) {
            if (each instanceof LineNumberNode line) {
                LabelNode start = new LabelNode();
                method.instructions.add(start);
                method.instructions.add(new LineNumberNode(line.line, start));
            }
        }
        boolean begun = false;
        Set<Integer> stored = new HashSet<>();
        for (AbstractInsnNode each = first; each != found.store(); each = each.getNext()) {
            begun |= each == found.first();
            if (each instanceof VarInsnNode local && found.temporaries().contains(local.var)) {
                stored.add(local.var);
            }
            FieldInsnNode standIn =
                    each instanceof VarInsnNode load ? found.standIns().get(load.var) : null;
            if (standIn != null) {
                method.visitVarInsn(Opcodes.ALOAD, 0);
                method.visitFieldInsn(Opcodes.GETFIELD, standIn.owner, standIn.name, standIn.desc);
            } else if (each instanceof FrameNode frame) {
                if (begun) {
                    FrameNode copy = (FrameNode) frame.clone(labels);
                    copy.local = ownLocals(copy.local, isStatic, stored);
                    method.instructions.add(copy);
                }
            } else {
                method.instructions.add(each.clone(labels));
            }
        }
        new GeneratorAdapter(method, access, method.name, method.desc).valueOf(Type.getType(found.store().desc));
        method.visitInsn(Opcodes.ARETURN);
        return method;
    }

    /**
     * The local variables of a stack map frame, without the constructor's, which the extracted method does not have.
     */
    private static List<Object> ownLocals(List<Object> locals, boolean isStatic, Set<Integer> temporaries) {
        List<Object> own = new ArrayList<>();
        int slot = 0;
        int used = 0;
        for (Object local : locals) {
            int size = Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
            if (slot == 0 && !isStatic || temporaries.contains(slot)) {
                own.add(local);
                used = own.size();
            } else {
                own.addAll(Collections.nCopies(size, Opcodes.TOP));
            }
            slot += size;
        }
        return own.subList(0, used);
    }

    /**
     * Makes the static initializer report its start and end to the loader. Reading a static would initialize its class,
     * so a reload must know whether that has happened, or has failed. The loader can also have the initializer skipped,
     * for a swapped class that gets the old version's statics.
     */
    private static void reportInitialization(ClassNode type) {
        MethodNode initializer = ClassFiles.ensureStaticInitializer(type);
        LabelNode skipped = new LabelNode();
        initializer.instructions.add(skipped);
        initializer.visitFrame(Opcodes.F_NEW, 0, new Object[0], 0, new Object[0]);
        initializer.visitInsn(Opcodes.RETURN);
        for (AbstractInsnNode instruction : initializer.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                initializer.instructions.insertBefore(instruction, new LdcInsnNode(Type.getObjectType(type.name)));
                initializer.instructions.insertBefore(
                        instruction, RuntimeCalls.call("initialized", "(Ljava/lang/Class;)V"));
            }
        }
        initializer.instructions.insert(new JumpInsnNode(Opcodes.IFEQ, skipped));
        initializer.instructions.insert(RuntimeCalls.call("initializing", "(Ljava/lang/Class;)Z"));
        initializer.instructions.insert(new LdcInsnNode(Type.getObjectType(type.name)));
    }
}
