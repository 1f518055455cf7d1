package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds the instructions that produce a value, through variables, narrowing casts, parameters, captured variables and
 * the results of scripts' methods.
 */
public final class ValueTracer {
    /** The scripts' classes. */
    public interface Classes {
        /** Returns the script class with that internal name, or null if no script declares it. */
        @Nullable
        ClassNode named(String name);

        /** Returns the name of the class, and those of all its subtypes among the scripts. */
        Set<String> family(String name);

        /** Returns every class whose code uses a member with that name and descriptor, and possibly some others. */
        List<ClassNode> using(String member);
    }

    /**
     * The most nested calls that a trace follows. The limit ends recursion, and keeps a trace from reading the whole of
     * a large game.
     */
    private static final int MOST_CALLS = 5;

    /**
     * A call's result is traced into the called method only if that has at most this many implementations, each of at
     * most {@link #LONGEST_HELPER} instructions. Tracing other methods would lead through much of the game.
     */
    private static final int MOST_OVERRIDES = 3;

    private static final int LONGEST_HELPER = 150;

    private final Classes classes;
    private final Map<MethodNode, Flow> flows = new IdentityHashMap<>();

    ValueTracer(Classes classes) {
        this.classes = classes;
    }

    /**
     * Returns an {@link Invocation} for each of the class's methods that has code. A value that is traced in one of
     * them is not followed beyond the method's parameters.
     */
    Stream<Invocation> methodsOf(ClassNode type) {
        return type.methods.stream()
                .filter(method -> method.instructions.size() > 0)
                .map(method -> enter(type, method, new Invocation.Unknown(), 0));
    }

    /** Returns the method's reachable instructions that begin with at least one value on the operand stack. */
    static Stream<Origin> stepsOf(Invocation method) {
        return IntStream.range(0, method.flow().code.length)
                .mapToObj(method::at)
                .filter(step -> step.opcode() >= 0 && step.height() > 0);
    }

    /** What may have produced the instruction's operand with that number. A call's receiver is its operand 0. */
    List<Origin> operand(Origin user, int number) {
        List<Origin> found = new ArrayList<>();
        trace(user, user.height() - user.operandCount() + number, new HashSet<>(), found);
        return found;
    }

    /**
     * The scripts' methods that the call may run, each with the call's arguments for its parameters. The making of a
     * lambda counts as a call of its body, whose first parameters are the captured values.
     */
    List<Invocation> calleesOf(Origin call) {
        if (call.in().depth() >= MOST_CALLS) {
            return List.of();
        }
        return (call.instruction() instanceof MethodInsnNode target ? targetsOf(target) : lambdaBodyOf(call))
                .map(each -> enter(
                        each.getKey(),
                        each.getValue(),
                        new Invocation.ByCall(call),
                        call.in().depth() + 1))
                .toList();
    }

    /** The calls in the program that may run the method. */
    List<Origin> callsOf(Invocation callee) {
        MethodNode method = callee.method();
        if (ClassFiles.isLambdaBody(method.name) && callee.depth() < MOST_CALLS) {
            return usesIn(
                    List.of(callee.type()),
                    each -> {
                        Handle body = ClassFiles.lambdaTarget(each);
                        return body != null && body.getName().equals(method.name);
                    },
                    callee.depth() + 1);
        }
        return callee.depth() >= MOST_CALLS
                ? List.of()
                : usesOf(
                        method.name + method.desc,
                        each -> each instanceof MethodInsnNode call
                                && call.name.equals(method.name)
                                && call.desc.equals(method.desc)
                                && targetsOf(call).anyMatch(target -> target.getValue() == method),
                        callee.depth() + 1);
    }

    /** The instructions in the program that read or assign the field, which has that descriptor. */
    List<Origin> usesOf(FieldName field, String descriptor) {
        return usesOf(
                field.name() + descriptor,
                each -> each instanceof FieldInsnNode use
                        && use.name.equals(field.name())
                        && field.equals(fieldOf(use)),
                0);
    }

    /** The script's field that the instruction reads or assigns; null for any other instruction. */
    @Nullable
    FieldName fieldOf(AbstractInsnNode instruction) {
        return instruction instanceof FieldInsnNode use ? declarationOf(use.owner, use.name) : null;
    }

    /**
     * Returns the script's field that the instruction reads. For a call of an enum's {@code values()}, returns the
     * made-up field name that stands for the enum's constants (see {@link FieldName#constantsOf}). Returns null if the
     * instruction neither calls {@code values()} nor accesses a script's field.
     */
    @Nullable
    FieldName tableOf(Origin value) {
        return value.instruction() instanceof MethodInsnNode call && isValues(call)
                ? FieldName.constantsOf(call.owner)
                : fieldOf(value.instruction());
    }

    /** The field to which the instruction's result is assigned at once; null if there is none. */
    @Nullable
    FieldName fieldTaking(Origin value) {
        AbstractInsnNode next = Statements.nextReal(value.instruction().getNext());
        if (next.getOpcode() == Opcodes.CHECKCAST) {
            next = Statements.nextReal(next.getNext());
        }
        return ClassFiles.isFieldStore(next) ? fieldOf(next) : null;
    }

    private void trace(Origin user, int position, Set<Origin> seen, List<Origin> found) {
        Flow flow = user.in().flow();
        for (AbstractInsnNode source : flow.sources(user.index(), position)) {
            Origin value = user.in().at(flow.indexOf(source));
            if (seen.add(value) && !traceBeyond(value, seen, found)) {
                found.add(value);
            }
        }
    }

    /**
     * If the instruction only passes a value on, as a cast or the load of a variable does, traces that value further
     * back and returns true. Returns false if the trace ends at this instruction.
     */
    private boolean traceBeyond(Origin value, Set<Origin> seen, List<Origin> found) {
        List<Origin> handOvers = switch (value.opcode()) {
            case Opcodes.DUP, Opcodes.DUP_X1, Opcodes.CHECKCAST, Opcodes.I2B, Opcodes.I2S -> List.of(value);
            case Opcodes.ILOAD, Opcodes.ALOAD -> storesOf(value);
            case Opcodes.GETFIELD -> capturesOf(value);
            default -> resultsOf(value);
        };
        handOvers.forEach(step -> trace(step, step.height() - 1, seen, found));
        int parameter = parameterOf(value);
        List<Origin> calls = parameter < 0
                ? List.of()
                : callsInto(value.in()).stream()
                        .filter(call -> parameter < call.operandCount())
                        .toList();
        calls.forEach(call -> trace(call, call.height() - call.operandCount() + parameter, seen, found));
        return !handOvers.isEmpty() || !calls.isEmpty();
    }

    /**
     * Returns the stores whose value the loaded variable may hold. The list is empty for a parameter that has not been
     * assigned, and for a variable that is incremented in place, as by {@code i++}.
     */
    private static List<Origin> storesOf(Origin load) {
        Flow flow = load.in().flow();
        Set<AbstractInsnNode> stores = flow.storesOf(load.index(), ((VarInsnNode) load.instruction()).var);
        return stores.stream().allMatch(VarInsnNode.class::isInstance)
                ? stores.stream()
                        .map(store -> load.in().at(flow.indexOf(store)))
                        .toList()
                : List.of();
    }

    /**
     * If the instruction reads a captured variable of an anonymous or local class, returns the instructions that assign
     * the {@code val$name} field in which the compiler keeps that variable. Otherwise returns an empty list.
     */
    private List<Origin> capturesOf(Origin read) {
        FieldInsnNode field = (FieldInsnNode) read.instruction();
        ClassNode owner =
                field.name.startsWith("val$") && read.in().depth() < MOST_CALLS ? classes.named(field.owner) : null;
        return owner == null
                ? List.of()
                : usesIn(
                        List.of(owner),
                        each -> ClassFiles.isFieldStore(each) && ((FieldInsnNode) each).name.equals(field.name),
                        read.in().depth() + 1);
    }

    private static Stream<Map.Entry<ClassNode, MethodNode>> lambdaBodyOf(Origin site) {
        ClassNode type = site.in().type();
        return Stream.ofNullable(ClassFiles.lambdaTarget(site.instruction()))
                .filter(target -> ClassFiles.isLambdaBody(target.getName()))
                .flatMap(target -> Stream.ofNullable(ClassFiles.method(type, target.getName(), target.getDesc())))
                .map(body -> Map.entry(type, body));
    }

    /**
     * For a call such as {@code make.get()}, returns the instructions in the same method that create the lambdas which
     * the variable {@code make} may hold.
     */
    private static Stream<Origin> lambdasCalledBy(Origin call) {
        Flow flow = call.in().flow();
        return call.opcode() != Opcodes.INVOKEINTERFACE
                ? Stream.empty()
                : flow.valuesOf(flow.argumentsOf(call.instruction()).get(0))
                        .filter(each -> each instanceof InvokeDynamicInsnNode site
                                && site.name.equals(((MethodInsnNode) call.instruction()).name))
                        .map(site -> call.in().at(flow.indexOf(site)));
    }

    private List<Origin> resultsOf(Origin value) {
        if (!(value.instruction() instanceof MethodInsnNode call) || isValues(call)) {
            return List.of();
        }
        if (call.name.equals("requireNonNull") && call.desc.startsWith("(Ljava/lang/Object;)")) {
            return List.of(value);
        }
        if (targetsOf(call).skip(MOST_OVERRIDES).findAny().isPresent()
                || targetsOf(call)
                        .anyMatch(target -> target.getValue().instructions.size() > LONGEST_HELPER)) {
            return List.of();
        }
        return Stream.concat(Stream.of(value), lambdasCalledBy(value))
                .flatMap(each -> calleesOf(each).stream())
                .flatMap(ValueTracer::stepsOf)
                .filter(step -> step.opcode() >= Opcodes.IRETURN && step.opcode() <= Opcodes.ARETURN)
                .toList();
    }

    /**
     * If the instruction loads a parameter, returns that argument's position in a call, where an instance method's
     * receiver is 0. Otherwise returns -1. A parameter that the method assigns still counts, as the assignment may be
     * conditional. One that it increments in place, as by {@code i++}, does not.
     */
    static int parameterOf(Origin value) {
        if (!(value.instruction() instanceof VarInsnNode load)
                || !value.in().flow().storesOf(value.index(), load.var).stream()
                        .allMatch(VarInsnNode.class::isInstance)) {
            return -1;
        }
        MethodNode method = value.in().method();
        int first = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        Type[] parameters = Type.getArgumentTypes(method.desc);
        int slot = first;
        for (int i = 0; i < parameters.length; slot += parameters[i++].getSize()) {
            if (slot == load.var) {
                return first + i;
            }
        }
        return first == 1 && load.var == 0 && value.in().entry() instanceof Invocation.ByCall ? 0 : -1;
    }

    private List<Origin> callsInto(Invocation callee) {
        if (callee.entry() instanceof Invocation.ByCall by) {
            return List.of(by.call());
        }
        if (!(callee.entry() instanceof Invocation.ByAnyCall any)) {
            return List.of();
        }
        return callsOf(callee).stream()
                .map(call -> {
                    FieldName keptIn = any.keptIn() == null && call.calls("<init>") ? fieldTaking(call) : any.keptIn();
                    Invocation caller = call.in();
                    return enter(caller.type(), caller.method(), new Invocation.ByAnyCall(keptIn), caller.depth())
                            .at(call.index());
                })
                .toList();
    }

    private List<Origin> usesOf(String member, Predicate<AbstractInsnNode> isUse, int depth) {
        return usesIn(classes.using(member), isUse, depth);
    }

    private List<Origin> usesIn(List<ClassNode> types, Predicate<AbstractInsnNode> isUse, int depth) {
        List<Origin> uses = new ArrayList<>();
        for (ClassNode type : types) {
            for (MethodNode method : type.methods) {
                Stream.of(method.instructions.toArray())
                        .filter(isUse)
                        .map(use -> enter(type, method, new Invocation.ByAnyCall(null), depth)
                                .at(method.instructions.indexOf(use)))
                        .filter(use -> use.height() >= 0)
                        .forEach(uses::add);
            }
        }
        return uses;
    }

    /** The method that the call names or inherits, and for a virtual call its overrides. */
    private Stream<Map.Entry<ClassNode, MethodNode>> targetsOf(MethodInsnNode call) {
        ClassNode declarer = classes.named(call.owner);
        if (declarer == null) {
            return Stream.empty();
        }
        while (declarer != null && ClassFiles.method(declarer, call.name, call.desc) == null) {
            declarer = classes.named(declarer.superName);
        }
        boolean isVirtual = call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
        Stream<ClassNode> below = isVirtual
                ? classes.family(call.owner).stream().map(classes::named).filter(Objects::nonNull)
                : Stream.empty();
        return Stream.concat(Stream.ofNullable(declarer), below)
                .distinct()
                .flatMap(type -> Stream.ofNullable(ClassFiles.method(type, call.name, call.desc))
                        .filter(method -> method.instructions.size() > 0)
                        .map(method -> Map.entry(type, method)));
    }

    /**
     * Finds the script class that declares the field, beginning at {@code owner}. Bytecode may name an inherited field
     * by a subclass. Returns null if no script declares it.
     */
    private @Nullable FieldName declarationOf(String owner, String name) {
        ClassNode type = classes.named(owner);
        if (type == null) {
            return null;
        }
        return ClassFiles.field(type, name) != null
                ? new FieldName(owner, name)
                : Stream.concat(type.interfaces.stream(), Stream.of(type.superName))
                        .map(above -> declarationOf(above, name))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    private Invocation enter(ClassNode type, MethodNode method, Invocation.Entry entry, int depth) {
        return new Invocation(
                type, method, flows.computeIfAbsent(method, unused -> new Flow(type, method)), entry, depth);
    }

    private static boolean isValues(MethodInsnNode call) {
        return call.name.equals("values") && call.getOpcode() == Opcodes.INVOKESTATIC;
    }
}
