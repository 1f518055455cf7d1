package dev.molt.internal.reload.plan;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.MethodSummary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** The script code that some calls may run, directly or through further calls. */
public final class ReachedCode {
    private static final Pattern COMPUTING = Pattern.compile(
            "\\[|org/joml/|dev/molt/Color\\.|java/math/|java/lang/(?!System\\.(?!arraycopy)|Thread|Runtime\\.|Process|Class\\.(?!desired))\\w+\\."
                    + "|java/util/(?!Timer|Scanner)(stream/|function/|regex/|concurrent/atomic/|concurrent/Co)?[\\w$]+\\.");
    private static final Pattern CLOCK_OR_CHANCE = Pattern.compile("[rR]andom|shuffle|Date\\.|Calendar\\.");

    /**
     * Matches the JDK calls that are typical of clean-up code: those on threads, executors, timers and files, and
     * harmless ones such as building a string or an exception.
     */
    private static final Pattern RELEASES = Pattern.compile(
            "java/io/|java/lang/(Thread|String\\w*|Object|Throwable|\\w*Exception)\\.|java/lang/System\\.(?!\\w+\\()|java/util/Timer(Task)?\\."
                    + "|java/util/concurrent/(\\w*(Executor\\w*|Future|Latch)|TimeUnit|atomic/AtomicBoolean)\\.");

    private static final Pattern WRITES_OUTSIDE = Pattern.compile(
            "java/nio/file/Files\\.(write|create[FT]|delete|move|copy|newOutput|newBufferedWriter)|java/io/(FileOutputStream|FileWriter|RandomAccessFile)\\.|java/net/\\w*Socket\\."
                    + "|java/lang/(Thread\\.start|Runtime\\.(addShutdownHook|exec)|ProcessBuilder\\.start)|java/util/Timer\\.schedule|java/util/concurrent/\\w+\\.(submit|execute|schedule\\w*|\\w+Async)\\(|java/util/logging/Logger\\.addHandler");

    private final Program program;
    private final boolean followsLambdas;
    private final Set<String> files = new HashSet<>();

    /** The reached methods, in the order in which they were found. */
    private final Map<MethodSummary.Call, MethodSummary> methods = new LinkedHashMap<>();

    private ReachedCode(Program program, boolean followsLambdas) {
        this.program = program;
        this.followsLambdas = followsLambdas;
    }

    /** The code that those calls may run, including the body of every lambda that it creates, even if only stored. */
    public static ReachedCode from(Program program, List<MethodSummary.Call> calls) {
        return new ReachedCode(program, true).following(calls);
    }

    /**
     * The code that may run during a call of that method, or of a static field's initializer. The body of a lambda that
     * is only stored is left out.
     */
    public static ReachedCode during(Program program, String className, String member) {
        return new ReachedCode(program, false).following(List.of(new MethodSummary.Call(className, member, false)));
    }

    /** The code that may run during {@code root}, which need not be a method of the program. */
    public static ReachedCode during(Program program, MethodSummary root) {
        ReachedCode code = new ReachedCode(program, false);
        code.methods.put(new MethodSummary.Call("", "", false), root);
        return code.following(root.calls());
    }

    /**
     * Returns the edges of the call graph of static initializers: for each call, the calls that it leads to. A read of
     * a static field counts as a call of its initializer.
     *
     * <p>A method's read of a non-final static does not count, as the game may have assigned that since. A direct read
     * in another initializer, such as {@code static int b = a + 1}, does.
     */
    static Function<MethodSummary.Call, List<MethodSummary.Call>> stepsOfInitializers(Program program) {
        return call -> new ReachedCode(program, false)
                .enter(call).stream()
                        .filter(next -> MethodSummary.fieldOf(call.member()) != null || !isVariable(program, next))
                        .toList();
    }

    private static boolean isVariable(Program program, MethodSummary.Call call) {
        String field = MethodSummary.fieldOf(call.member());
        ClassLinks type = field == null ? null : program.classNamed(call.owner());
        return field != null
                && type != null
                && type.members().keySet().stream().anyMatch(member -> isFieldNamed(member, field))
                && !isFinal(type, field);
    }

    /** Whether any of the reached code is in one of those source files. */
    public boolean touches(Set<String> paths) {
        return !Collections.disjoint(files, paths);
    }

    public boolean sameAs(ReachedCode other) {
        return hashes().equals(other.hashes());
    }

    /** Whether it calls a method with that name and descriptor. */
    public boolean calls(String member) {
        return calls().anyMatch(call -> call.member().equals(member));
    }

    /** Whether that method, named by the class that declares it, is part of the code. */
    public boolean runs(MethodSummary.Call method) {
        return methods.containsKey(method);
    }

    /** Whether it calls a method or constructor of that class, or reads one of its statics. */
    public boolean uses(String className) {
        return calls().anyMatch(call -> call.owner().equals(className));
    }

    /** Whether it assigns a field of that name. */
    public boolean writes(String fieldName) {
        return methods.values().stream()
                .anyMatch(method -> method.fieldsWritten().contains(fieldName));
    }

    /**
     * Whether the reached code reads or assigns a field with the same name as {@code member}, in any class.
     * {@code member} is a field's name followed by its descriptor, such as {@code hpI}.
     */
    public boolean usesField(String member) {
        return methods.values().stream()
                .flatMap(method -> Stream.concat(method.fieldsRead().stream(), method.fieldsWritten().stream()))
                .anyMatch(field -> isFieldNamed(member, field));
    }

    /** Whether it reads a field of one of those names. */
    public boolean readsAny(Set<String> fieldNames) {
        return methods.values().stream().anyMatch(method -> !Collections.disjoint(method.fieldsRead(), fieldNames));
    }

    /**
     * Returns the scripts' static fields that the reached code assigns. Each is given as a call of its initializer,
     * under a made-up name such as {@code =limit} ({@link MethodSummary#initializerOf}).
     */
    public Set<MethodSummary.Call> staticsWritten() {
        return methods.values().stream()
                .flatMap(method -> method.staticsWritten().stream())
                .filter(field -> field.member().indexOf('$') < 0)
                .collect(Collectors.toSet());
    }

    /**
     * Returns the scripts' static fields that the reached code reads. Each is given as a call of its initializer, under
     * a made-up name such as {@code =limit} ({@link MethodSummary#initializerOf}).
     */
    public Set<MethodSummary.Call> staticsRead() {
        return calls().filter(call -> MethodSummary.fieldOf(call.member()) != null
                        && call.member().indexOf('$') < 0
                        && program.owner(call.owner()) != null)
                .collect(Collectors.toSet());
    }

    /**
     * Whether every call that leaves the scripts is a pure computation, such as {@code Math.sin}. Libraries, files,
     * threads, the clock and random numbers are not.
     */
    public boolean onlyComputes() {
        return calls().filter(call -> program.owner(call.owner()) == null)
                .map(call -> call.owner() + "." + call.member())
                .allMatch(call -> COMPUTING.matcher(call).lookingAt()
                        && !CLOCK_OR_CHANCE.matcher(call).find());
    }

    /** Whether the reached code has an effect that cannot be undone, such as writing a file or starting a thread. */
    public boolean writesOutside() {
        return calls().anyMatch(call ->
                WRITES_OUTSIDE.matcher(call.owner() + "." + call.member()).lookingAt());
    }

    /**
     * Whether the code does no more than typical clean-up code does: it uses the JDK's threads and files, and assigns
     * only fields of the script classes whose methods it runs.
     */
    public boolean onlyUsesThreadsAndFiles() {
        List<String> members = methods.keySet().stream()
                .flatMap(method -> classesFrom(method.owner()))
                .flatMap(type -> type.members().keySet().stream())
                .toList();
        return methods.values().stream()
                        .flatMap(method -> method.fieldsWritten().stream())
                        .allMatch(field -> members.stream().anyMatch(member -> isFieldNamed(member, field)))
                && calls().allMatch(call -> program.owner(call.owner()) == null
                        ? RELEASES.matcher(call.owner() + "." + call.member()).lookingAt()
                        : classesFrom(call.owner())
                                .allMatch(type ->
                                        program.owner(type.superName()) != null || isOfThePlatform(type.superName())));
    }

    /** The class, and those of its superclasses and interfaces that are script classes. */
    private Stream<ClassLinks> classesFrom(String className) {
        return program.lineage(className).stream().map(name -> requireNonNull(program.classNamed(name)));
    }

    public boolean usesParallelStream() {
        return calls().anyMatch(call -> call.member().matches("parallel(Stream)?\\(\\)Ljava/util/stream/.*")
                || call.owner().equals("java/util/Arrays") && call.member().startsWith("parallel"));
    }

    /** Whether it calls LWJGL, whose OpenGL functions end the JVM on a thread that has no context. */
    public boolean usesLwjgl() {
        return calls().anyMatch(call -> call.owner().startsWith("org/lwjgl/"));
    }

    /** Whether it calls the world or an actor, and so may spawn or destroy something. */
    public boolean usesWorld() {
        return calls().anyMatch(call ->
                call.owner().equals("dev/molt/World") || call.owner().equals("dev/molt/Actor"));
    }

    private Stream<MethodSummary.Call> calls() {
        return methods.values().stream().flatMap(method -> method.calls().stream());
    }

    /** The classes of libraries whose static fields or methods it uses. */
    public List<String> librariesUsed() {
        return methods.values().stream()
                .flatMap(method -> method.staticsUsed().stream())
                .filter(name -> program.owner(name) == null && !isOfThePlatform(name))
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * Whether the class belongs to the JDK, JOML or Molt. Unlike a library's, their static fields are assumed to hold
     * no script's objects.
     */
    public static boolean isOfThePlatform(String className) {
        return className.startsWith("java")
                || className.startsWith("org/joml/")
                || className.startsWith("dev/molt/")
                || className.startsWith("[");
    }

    private ReachedCode following(List<MethodSummary.Call> calls) {
        Graphs.reach(calls, this::enter);
        return this;
    }

    private List<String> hashes() {
        return methods.values().stream().map(MethodSummary::code).toList();
    }

    /**
     * Records the called method, and returns the calls to follow next: those that it makes, its overrides, or the
     * inherited version if its class does not declare it.
     */
    private List<MethodSummary.Call> enter(MethodSummary.Call call) {
        Unit unit = program.owner(call.owner());
        if (unit == null) {
            return List.of();
        }
        List<MethodSummary.Call> next = new ArrayList<>();
        ClassLinks type = requireNonNull(program.classNamed(call.owner()));
        String field = MethodSummary.fieldOf(call.member());
        MethodSummary method = unit.methods(call.owner()).get(call.member());
        if (method == null) {
            type.supertypes().forEach(above -> next.add(new MethodSummary.Call(above, call.member(), false)));
        } else if (field == null || methods.isEmpty() || followsLambdas && isFinal(type, field)) {
            // If the call stands for a read of a static field, "method" is the field's initializer. A read does not run
            // the initializer, so it is followed only if the search starts there, or if the field is final and may hold
            // a lambda that the initializer made.
            files.add(unit.path());
            methods.put(new MethodSummary.Call(call.owner(), call.member(), false), method);
            next.addAll(method.calls());
            next.addAll(followsLambdas ? method.lambdas() : List.of());
        }
        if (call.isVirtual()) {
            new TreeSet<>(program.subtypes(call.owner()))
                    .forEach(below -> next.add(new MethodSummary.Call(below, call.member(), true)));
        }
        return next;
    }

    static boolean isFinal(ClassLinks type, String field) {
        return type.members().entrySet().stream()
                .anyMatch(
                        member -> (member.getValue() & Opcodes.ACC_FINAL) != 0 && isFieldNamed(member.getKey(), field));
    }

    private static boolean isFieldNamed(String member, String field) {
        return member.startsWith(field) && member.substring(field.length()).matches("\\[*([ZBCSIJFD]|L.*;)");
    }
}
