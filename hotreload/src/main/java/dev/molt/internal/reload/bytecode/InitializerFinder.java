package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds each field's initializer in a class's constructors and static initializer. */
public final class InitializerFinder {
    private static final Pattern CONSTANT_MAKERS = Pattern.compile(
            "java/lang/(Boolean|Byte|Short|Character|Integer|Long|Float|Double)|org/joml/Vector[234][fdiL]|dev/molt/Color");

    /**
     * A field's initializer with its bytecode, which runs from the instruction {@code first} up to {@code store}, the
     * assignment of the field.
     *
     * @param standIns maps the local variable slot of a constructor parameter to the synthetic field that holds the
     *     same value, such as {@code this$0}. When the code is copied out of the constructor, it reads that field
     *     instead
     * @param temporaries the slots of the local variables that the initializer itself declares
     */
    public record Found(
            Initializer initializer,
            AbstractInsnNode first,
            FieldInsnNode store,
            Map<Integer, FieldInsnNode> standIns,
            Set<Integer> temporaries) {}

    private final ClassNode type;
    private final Map<String, ClassNode> classes;
    private final Flow flow;
    private final List<int[]> jumps = new ArrayList<>();
    private final Map<Integer, FieldInsnNode> standIns = new HashMap<>();

    private InitializerFinder(ClassNode type, MethodNode method, Map<String, ClassNode> classes) {
        this.classes = classes;
        this.type = type;
        flow = new Flow(type, method);
        for (int i = 0; i < flow.code.length; i++) {
            for (LabelNode target : targetsOf(flow.code[i])) {
                jumps.add(new int[] {i, flow.indexOf(target)});
            }
        }
    }

    /**
     * Finds the class's initializers, by field name. If its constructors assign a field in different ways, that
     * initializer is {@link Initializer.Kind#ENTANGLED}.
     */
    public static Map<String, Found> of(ClassNode type, Map<String, ClassNode> classes) {
        Map<String, Found> all = new LinkedHashMap<>();
        Map<String, Integer> assigners = new HashMap<>();
        int constructors = 0;
        for (MethodNode method : type.methods) {
            if (method.name.startsWith("<")) {
                InitializerFinder finder = new InitializerFinder(type, method, classes);
                int superCall = finder.flow.superCall();
                if (superCall >= 0 && ((MethodInsnNode) finder.flow.code[superCall]).owner.equals(type.name)) {
                    continue;
                }
                constructors += superCall >= 0 ? 1 : 0;
                finder.find().forEach((name, found) -> {
                    assigners.merge(name, 1, Integer::sum);
                    all.merge(name, found, (a, b) -> merge(a, b));
                });
            }
        }
        int expected = constructors;
        all.replaceAll((name, found) ->
                found.store.getOpcode() == Opcodes.PUTFIELD && assigners.getOrDefault(name, 0) < expected
                        ? entangled(found)
                        : found);
        return all;
    }

    /** Whether the constructor begins with {@code this(...)}. */
    public static boolean delegates(ClassNode type, MethodNode constructor) {
        Flow flow = new Flow(type, constructor);
        return flow.superCall() >= 0 && ((MethodInsnNode) flow.code[flow.superCall()]).owner.equals(type.name);
    }

    /** The labels that an instruction may jump to. */
    public static List<LabelNode> targetsOf(AbstractInsnNode instruction) {
        if (instruction instanceof TableSwitchInsnNode table) {
            return Stream.concat(table.labels.stream(), Stream.of(table.dflt)).toList();
        }
        if (instruction instanceof LookupSwitchInsnNode lookup) {
            return Stream.concat(lookup.labels.stream(), Stream.of(lookup.dflt)).toList();
        }
        return instruction instanceof JumpInsnNode jump ? List.of(jump.label) : List.of();
    }

    private Map<String, Found> find() {
        Map<String, Found> found = new LinkedHashMap<>();
        for (int i = 0; i < flow.code.length; i++) {
            if (flow.code[i] instanceof FieldInsnNode store && isOwnStore(store, i) && !found.containsKey(store.name)) {
                FieldNode field = type.fields.stream()
                        .filter(each -> each.name.equals(store.name))
                        .findFirst()
                        .orElse(null);
                if (field != null && (field.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) == 0) {
                    found.put(store.name, describe(store, i));
                } else if (field != null
                        && store.getOpcode() == Opcodes.PUTFIELD
                        && store.getPrevious() instanceof VarInsnNode parameter) {
                    standIns.put(parameter.var, store);
                }
            }
        }
        return found;
    }

    private boolean isOwnStore(FieldInsnNode store, int index) {
        return store.owner.equals(type.name)
                && flow.height(index) > 0
                && (store.getOpcode() == Opcodes.PUTSTATIC
                        ? flow.superCall() < 0
                        : store.getOpcode() == Opcodes.PUTFIELD && flow.isStoreIntoThis(store));
    }

    private Found describe(FieldInsnNode store, int end) {
        int start = statementStart(end);
        List<AbstractInsnNode> code = Arrays.asList(flow.code).subList(start, end);
        boolean isStatic = store.getOpcode() == Opcodes.PUTSTATIC;
        boolean conditional = jumps.stream()
                .anyMatch(jump -> jump[0] < start && jump[1] > end
                        || jump[0] > end && jump[1] <= start
                        || jump[0] >= start && jump[0] < end && (jump[1] > end || jump[1] < start));
        Initializer.Kind kind = conditional || flow.height(end) != (isStatic ? 1 : 2)
                ? Initializer.Kind.ENTANGLED
                : Initializer.Kind.CONSTANT;
        kind = flow.hasHandlerIn(start, end) ? Initializer.Kind.ENTANGLED : kind;
        Set<Integer> temporaries = new HashSet<>();
        Set<String> staticsRead = new HashSet<>();
        for (AbstractInsnNode instruction : code.subList(isStatic ? 0 : 1, code.size())) {
            if (instruction instanceof VarInsnNode local
                    && local.getOpcode() >= Opcodes.ISTORE
                    && !flow.isLive(local.var, start)) {
                temporaries.add(local.var);
            }
            boolean temporary = instruction instanceof VarInsnNode local && temporaries.contains(local.var)
                    || instruction instanceof IincInsnNode step && temporaries.contains(step.var);
            Initializer.Kind needed = temporary ? Initializer.Kind.PLAIN : kindOf(instruction, isStatic);
            kind = needed.compareTo(kind) > 0 ? needed : kind;
            if (instruction instanceof FieldInsnNode field && isOwnInstance(field)) {
                staticsRead.add(field.owner);
            }
        }
        List<AbstractInsnNode> continuation = continuation(store, end);
        List<AbstractInsnNode> whole = new ArrayList<>(code);
        if (isStatic) {
            whole.addAll(continuation);
            whole.addAll(codeRunAtOnce(code));
        }
        // Search all code up to the last statement that uses the field. In "for (Kind k : Kind.values()) table.put(k,
        // 0)", the call of values() is not part of the statement that fills the table.
        Set<String> enums = enumsListed(
                isStatic && !continuation.isEmpty()
                        ? Arrays.asList(flow.code)
                                .subList(start, flow.indexOf(continuation.get(continuation.size() - 1)))
                        : code);
        return new Found(
                new Initializer(Fingerprint.exact(whole, type.name), kind, enums, staticsRead, !continuation.isEmpty()),
                flow.code[start],
                store,
                standIns,
                temporaries);
    }

    /** The later statements of this method that use the field, except those that assign another field of the class. */
    private List<AbstractInsnNode> continuation(FieldInsnNode store, int end) {
        List<AbstractInsnNode> statements = new ArrayList<>();
        for (int i = end + 1; i < flow.code.length; i++) {
            if (flow.code[i] instanceof FieldInsnNode use
                    && use.name.equals(store.name)
                    && use.owner.equals(store.owner)) {
                int first = emptyStackAtOrBefore(i);
                while (flow.height(i + 1) > 0) {
                    i++;
                }
                boolean setsAnother = flow.code[i] instanceof FieldInsnNode other
                        && isOwnStore(other, i)
                        && !other.name.equals(store.name);
                if (!setsAnother) {
                    statements.addAll(Arrays.asList(flow.code).subList(first, i + 1));
                }
            }
        }
        return statements;
    }

    /**
     * Returns the nested code that runs while a field's initializer builds its value: the bodies of a stream's lambdas,
     * and the inner block of {@code new ArrayList<>() {{ add(1); }}}. An edit there counts as an edit of the
     * initializer.
     */
    private List<AbstractInsnNode> codeRunAtOnce(List<AbstractInsnNode> code) {
        boolean streams = code.stream()
                .anyMatch(each -> each instanceof MethodInsnNode call && call.owner.startsWith("java/util/stream/"));
        List<AbstractInsnNode> bodies = new ArrayList<>();
        for (AbstractInsnNode instruction : code) {
            ClassNode made = instruction instanceof TypeInsnNode creation ? classes.get(creation.desc) : null;
            if (made != null && made.outerClass != null && made.superName.startsWith("java/util/")) {
                bodies.addAll(bodyOf(made, "<init>"));
            } else if (streams && SiteFinder.isLambda(instruction)) {
                Handle target = (Handle) ((InvokeDynamicInsnNode) instruction).bsmArgs[1];
                bodies.addAll(
                        target.getName().startsWith("lambda$")
                                ? bodyOf(type, target.getName())
                                : List.of(new MethodInsnNode(
                                        Opcodes.INVOKESTATIC, target.getOwner(), target.getName(), target.getDesc())));
            }
        }
        return bodies;
    }

    private static List<AbstractInsnNode> bodyOf(ClassNode owner, String methodName) {
        return owner.methods.stream()
                .filter(method -> method.name.equals(methodName))
                .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                .toList();
    }

    private static Set<String> enumsListed(List<AbstractInsnNode> code) {
        Set<String> enums = new HashSet<>();
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof MethodInsnNode call && call.getOpcode() == Opcodes.INVOKESTATIC) {
                if (call.name.equals("values")) {
                    enums.add(call.owner);
                } else if (call.name.equals("allOf")
                        && call.getPrevious() instanceof LdcInsnNode constant
                        && constant.cst instanceof Type listed) {
                    enums.add(listed.getInternalName());
                }
            }
        }
        return enums;
    }

    private static boolean isOwnInstance(FieldInsnNode field) {
        return field.getOpcode() == Opcodes.GETSTATIC && field.desc.equals("L" + field.owner + ";");
    }

    /**
     * The index at which the statement that ends at {@code end} begins. An empty stack does not prove a start, as it
     * also occurs inside {@code a ? b : c}. So the start moves back until no jump leads into the range.
     */
    private int statementStart(int end) {
        int start = emptyStackAtOrBefore(end);
        for (int i = jumps.size() - 1; i >= 0; i--) {
            int[] jump = jumps.get(i);
            if (jump[0] < start && jump[1] > start && jump[1] <= end) {
                start = emptyStackAtOrBefore(jump[0]);
                i = jumps.size();
            }
        }
        return start;
    }

    private int emptyStackAtOrBefore(int index) {
        int at = index;
        while (at > 0 && (flow.height(at) != 0 || flow.code[at].getOpcode() < 0)) {
            at--;
        }
        return at;
    }

    private Initializer.Kind kindOf(AbstractInsnNode instruction, boolean isStatic) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof VarInsnNode local) {
            boolean readable =
                    !isStatic && opcode < Opcodes.ISTORE && (local.var == 0 || standIns.containsKey(local.var));
            return readable ? Initializer.Kind.CALLS : Initializer.Kind.ENTANGLED;
        }
        if (instruction instanceof FieldInsnNode field) {
            if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
                return storesFinal(field) ? Initializer.Kind.ENTANGLED : Initializer.Kind.READS;
            }
            if (isOwnInstance(field)) {
                return Initializer.Kind.CONSTANT;
            }
            return field.owner.startsWith("java/") ? Initializer.Kind.PLAIN : Initializer.Kind.READS;
        }
        if (instruction instanceof MethodInsnNode call) {
            if (CONSTANT_MAKERS.matcher(call.owner).matches() && call.name.matches("<init>|valueOf|hex|withAlpha")) {
                return Initializer.Kind.CONSTANT;
            }
            if (call.owner.startsWith("java/") || call.owner.startsWith("org/joml/")) {
                return Initializer.Kind.PLAIN;
            }
            boolean getter = opcode == Opcodes.INVOKESTATIC && call.desc.equals("()L" + call.owner + ";");
            return getter || call.owner.equals(type.name) && !call.name.equals("<init>")
                    ? Initializer.Kind.READS
                    : Initializer.Kind.CALLS;
        }
        if (opcode == Opcodes.IINC) {
            return Initializer.Kind.ENTANGLED;
        }
        boolean pushesConstant = opcode <= Opcodes.LDC || opcode == Opcodes.DUP || opcode == Opcodes.NEW;
        return pushesConstant ? Initializer.Kind.CONSTANT : Initializer.Kind.PLAIN;
    }

    /**
     * Whether it assigns a final field of this class, which the JVM allows only in a constructor or static initializer.
     */
    private boolean storesFinal(FieldInsnNode store) {
        return store.owner.equals(type.name)
                && type.fields.stream()
                        .anyMatch(field -> field.name.equals(store.name) && (field.access & Opcodes.ACC_FINAL) != 0);
    }

    private static Found merge(Found a, Found b) {
        if (!a.initializer.fingerprint().equals(b.initializer.fingerprint())
                || a.initializer.kind() != b.initializer.kind()) {
            return entangled(a);
        }
        return b.initializer.continued() ? b : a;
    }

    private static Found entangled(Found found) {
        Initializer was = found.initializer;
        return new Found(
                new Initializer(
                        was.fingerprint(),
                        Initializer.Kind.ENTANGLED,
                        was.enumsListed(),
                        was.staticsRead(),
                        was.continued()),
                found.first,
                found.store,
                found.standIns,
                found.temporaries);
    }
}
