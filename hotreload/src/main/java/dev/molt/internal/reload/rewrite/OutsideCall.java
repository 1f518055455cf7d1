package dev.molt.internal.reload.rewrite;

import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The kinds of calls that may reach outside the game, each with the method of {@code OutsideRuntime} that is told of
 * it. A call belongs to the first kind whose pattern matches the start of its owner, name and descriptor.
 */
enum OutsideCall {
    EFFECT(
            "hasEffect",
            "java/nio/file/Files\\.(write|create|delete|move|copy|set|newOutputStream|newBufferedWriter)",
            "java/io/File\\.(create|delete|mkdir|renameTo|set)",
            "java/io/(FileOutputStream|FileWriter|PrintWriter|PrintStream)\\.<init>\\(L(java/lang/String|java/io/File);",
            "java/(io/RandomAccessFile|nio/channels/\\w*Channel)\\.(write|setLength|truncate|transfer|send|connect)",
            "java/net/(\\w*Socket\\.(<init>\\(L|connect|send)|\\w*URLConnection\\.(connect|getOutputStream|getResponseCode))",
            "java/net/http/(HttpClient|WebSocket)\\.send",
            "java/lang/(ProcessBuilder\\.start|Runtime\\.exec)",
            "java/util/(prefs/Preferences\\.(put|remove|clear)|logging/FileHandler\\.)",
            "java/awt/Desktop\\.(browse|open|mail)",
            "java/sql/\\w*Statement\\.execute(?!Query)",
            "(javax|com/fasterxml)/.*\\.write\\w*\\(.*Ljava/io/File;"),

    /** A message to one of the JDK's loggers, which is an effect if the logger writes it to a file or a socket. */
    LOG(
            "logs",
            "java/util/logging/Logger\\.(log|severe|warning|info|config|fine|entering|exiting|throwing)",
            "java/lang/System\\$Logger\\.log"),
    /**
     * Calls that spread work over several threads, such as {@code parallelStream}. The result may depend on the
     * threads' timing, so a second run of the frame cannot be checked against the first.
     */
    PARALLEL("readsUnseen", "java/util/([\\w/]+\\.parallel(Stream)?\\(|Arrays\\.parallel(SetAll|Prefix))"),
    HAND_OFF(
            "handsOff",
            "java/lang/Thread[\\w$]*\\.start",
            "java/util/Timer\\.(<init>|schedule)",
            "java/util/concurrent/\\w*(Executor|Service|Pool)\\.(execute|submit|invoke|schedule)",
            "java/util/concurrent/(\\w+\\.\\w+Async|(ForkJoinTask|Recursive\\w+)\\.fork)",
            "java/util/concurrent/CompletableFuture\\.(orTimeout|completeOnTimeout)"),

    /**
     * Calls such as {@code start} or {@code submit} on a class outside the JDK. They start work on another thread if
     * the receiver turns out to be a {@code Thread}, an {@code Executor} or a {@code Timer}.
     */
    POSSIBLE_HAND_OFF("mayHandOff", "(?!java/)[^.]+\\.(start\\(\\)V|(execute|submit|schedule\\w*)\\(Ljava/)"),

    /** Calls that may complete a future, or change the count of a latch, a semaphore or a phaser. */
    ADVANCE(
            "advances",
            "[^.]+\\.((run|countDown|release|acquire|arrive)\\(\\)|cancel\\(Z\\)|complete(Exceptionally)?\\(Ljava/lang/)",
            "java/util/concurrent/(\\w*Future\\.obtrude|Semaphore\\.(acquire|tryAcquire|release|drain)"
                    + "|Phaser\\.(arrive|register|bulkRegister|forceTermination))"),
    REFLECTION(
            "invokes",
            "java/lang/reflect/(Method\\.invoke|Constructor\\.newInstance)",
            "java/lang/invoke/MethodHandle\\.invoke"),
    HANDLE_LOOKUP(
            "findsHandle",
            "java/lang/invoke/MethodHandles\\$Lookup\\.(find(Static|Virtual|Constructor)|unreflect(Constructor)?|bind)\\("),
    NATIVE_CODE("loadsNativeCode", "java/lang/((System|Runtime)\\.load|foreign/Linker\\.)"),
    WINDOW("usesWindows", "javax/swing/(J|Timer|Swing)", "java/awt/(EventQueue|Frame|Window|KeyboardFocusManager)\\."),
    /**
     * Calls that add a key to a hash table, before which a key without an identity hash is given a repeatable one.
     * Look-ups are not watched, as that would make them much slower. So a new key that is looked up before it is added
     * gets a random hash from the JVM, and a second run of the frame is then found to differ.
     */
    NEW_KEY(
            "addsKey",
            "java/util/(concurrent/)?(\\w*Map|Hashtable)\\.(put|putIfAbsent|compute|computeIfAbsent|merge)\\(Ljava/lang/Object;",
            "java/util/(Collection|Set|HashSet)\\.add\\("),
    NEW_KEYS("addsKeys", "java/util/(Set|HashSet|Map|HashMap|IdentityHashMap)\\.(<init>|addAll|putAll)\\(Ljava/util/"),

    HASH_CODE("hashes", "[^.]+\\.hashCode\\(\\)I"),
    HASH_OF_ARGUMENT("hashes", "java/util/Objects\\.hashCode"),
    HASH_OF_ITEMS("hashesAll", "java/util/(Objects\\.hash|Arrays\\.hashCode)\\(\\[L"),
    COLLECT("collected", "java/util/stream/Stream\\.collect"),

    /**
     * Calls that draw from a random generator. They cannot be repeated if it turns out to be a {@code SecureRandom}.
     */
    GENERATOR("usesGenerator", "java/util/(Random|random/RandomGenerator)\\.(next|ints|longs|doubles)"),

    /**
     * Calls on a clock or a stream, whose result may differ in a second run if the receiver is the system clock or a
     * parallel stream.
     */
    SOURCE(
            "readsFrom",
            "java/util/stream/\\w*Stream\\.(findAny|forEach\\()",
            "java/time/(Clock|InstantSource)\\.(millis|instant)"),

    /**
     * Calls whose last argument is a random generator or a clock. They cannot be repeated if that is a
     * {@code SecureRandom} or the system clock.
     */
    SOURCE_AS_ARGUMENT(
            "readsFrom",
            "java/util/Collections\\.shuffle\\(Ljava/util/List;L",
            "java/time/\\w+\\.now\\(Ljava/time/Clock"),

    /**
     * Calls that return a future's result or a weak reference's object. In a second run of the frame, the result may
     * not be ready yet, or the object may have been collected.
     */
    HELD_OBJECT("asks", "java/lang/ref/\\w+\\.get\\(", "java/util/concurrent/\\w*Future\\w*\\.(get|join|resultNow)\\("),

    /**
     * Calls that read something outside the game, such as a file's length or a thread's state. The patterns mainly list
     * the exceptions within {@link #SELF_CONTAINED}. On the JDK's other classes, {@link #of} counts any call that
     * returns data as a read.
     */
    READ(
            "reads",
            "java/nio/file/Path\\.toRealPath",
            "java/io/(File\\.(exists|is(File|Directory|Hidden)|can|length|list|lastModified|get\\w+Space)"
                    + "|RandomAccessFile\\.|Console\\.)",
            "java/(io/(FileInputStream|FileReader)|util/(zip/Zip|jar/Jar)File)\\.<init>",
            "java/util/Scanner\\.<init>\\(Ljava/(io/File|nio/file/Path);",
            "java/lang/System\\.(getenv|(get|set|clear)Propert|identityHashCode)",
            "java/lang/(Integer\\.getInteger|Long\\.getLong|Boolean\\.getBoolean)",
            "java/lang/(Process(Handle)?\\.|Runtime\\.\\w+Memory|Thread\\.(join|is|getState|interrupted|activeCount))",
            "java/lang/ref/\\w+\\.(refersTo|poll|remove)\\(",
            "java/util/(WeakHashMap\\.(size|isEmpty|keySet|values|entrySet|forEach)|logging/Logger\\.isLoggable)",
            "java/util/concurrent/(\\w*Future\\w*\\.(is|state|\\w+Now)|ForkJoinTask\\.(get|join|is))",
            "java/util/concurrent/(CountDownLatch\\.(getCount|await)|Semaphore\\.available|Phaser\\.(get|is|await))",
            "java/util/concurrent/\\w*(Executor|Service|Pool)\\.(get|is|await)",
            "(javax|com/fasterxml)/.*\\.read\\w*\\(Ljava/(io/File|net/URL);"),

    /**
     * Calls that give a random number or the present time, and so differ in each run. Most of them are left only in
     * libraries, because {@link ChanceRewriter} has replaced a script's own with repeatable ones.
     */
    CHANCE(
            "readsUnseen",
            "java/util/((Random|SplittableRandom|Date)\\.<init>\\(\\)|UUID\\.randomUUID|Calendar\\.getInstance)",
            "java/util/random/RandomGenerator((\\$\\w+)?\\.(of|getDefault)|Factory\\.create\\(\\))",
            "java/lang/(StrictMath\\.random|System\\.(nanoTime|currentTimeMillis))",
            "java/time/\\w+\\.now\\(");

    /**
     * The JDK's classes whose methods stay within the game, unless the pattern of one of this enum's constants matches
     * them. Their objects are immutable, or are restored by a jump, or are I/O streams, for which a check at run time
     * tells whether they lead to a file or a socket.
     */
    private static final Pattern SELF_CONTAINED = Pattern.compile(String.join(
            "|",
            "java/lang/((invoke|reflect|runtime|annotation|constant|ref)/)?[\\w$]+",
            "java/util/(?!prefs/).*",
            "java/(io|math|text|time|beans)/.*",
            "java/nio/(\\w+|charset/.*|file/(Paths?|\\w+Option))",
            "java/net/(URI|URL(En|De)coder)",
            "java/security/(MessageDigest|AccessController)",
            "java/awt/((geom|image|font|color)/.*|Color|Point|Rectangle|Dimension|Polygon|Insets|Shape|Image)",
            "java/awt/(Graphics(2D)?|Font(Metrics)?|\\w*(Stroke|Paint|Composite)|RenderingHints)",
            "javax/(xml|imageio)/.*"));

    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com/sun)/");

    /**
     * For a call on a class outside the JDK, how the method's name must begin for any kind's pattern to match. This
     * quick test rules out most of a script's calls before the slower patterns are tried, which keeps reloads fast.
     */
    private static final Pattern NAMES_OUTSIDE_THE_JDK = Pattern.compile(
            "start|execute|submit|schedule|run|countDown|release|acquire|arrive|cancel|complete|read|write|hashCode");

    /**
     * The JDK's classes that scripts call most, and whose methods never reach outside the game. They are tested first,
     * for speed.
     */
    private static final Set<String> NEVER_OUTSIDE = Set.of(
            "java/lang/Math", "java/lang/String", "java/lang/StringBuilder", "java/lang/Float", "java/util/Iterator");

    final String hook;
    private final Pattern pattern;

    OutsideCall(String hook, String... patterns) {
        this.hook = hook;
        pattern = Pattern.compile(String.join("|", patterns));
    }

    /**
     * Returns the call's kind, or null if it has none. A call without a kind may still read or write an I/O stream,
     * which {@link OutsideRewriter} checks separately.
     */
    static @Nullable OutsideCall of(MethodInsnNode call) {
        boolean isJdk = isJdk(call.owner);
        if (isJdk
                ? NEVER_OUTSIDE.contains(call.owner) || isPlainListCall(call)
                : !NAMES_OUTSIDE_THE_JDK.matcher(call.name).lookingAt()) {
            return null;
        }
        String method = call.owner + "." + call.name + call.desc;
        for (OutsideCall kind : values()) {
            if (kind.pattern.matcher(method).lookingAt()) {
                return kind;
            }
        }
        // Any other call of the JDK, such as one for a sound line's position, counts as a read from outside if it
        // returns a value or may fill an argument, unless its class is known to be self-contained.
        boolean handsBack = !call.desc.endsWith(")V") || mayFillAnArgument(call);
        return isJdk && handsBack && !SELF_CONTAINED.matcher(call.owner).matches() ? READ : null;
    }

    private static boolean isPlainListCall(MethodInsnNode call) {
        return (call.owner.equals("java/util/List") || call.owner.equals("java/util/ArrayList"))
                && !call.name.equals("parallelStream");
    }

    /**
     * Whether the call turns objects into text. An object without a {@code toString} of its own puts its identity hash
     * there, as in {@code [I@1b6d3586}.
     */
    static boolean describesObjects(MethodInsnNode call) {
        return call.desc.endsWith(")Ljava/lang/String;")
                && isJdk(call.owner)
                && (call.name.equals("toString") || call.desc.contains("Ljava/lang/Object;"));
    }

    static boolean isJdk(String className) {
        return JDK.matcher(className).lookingAt();
    }

    /** Whether the call takes an array of primitives or a buffer, into which it may put what it reads. */
    static boolean mayFillAnArgument(MethodInsnNode call) {
        return Arrays.stream(Type.getArgumentTypes(call.desc))
                .anyMatch(type -> type.getSort() == Type.ARRAY
                        ? type.getElementType().getSort() != Type.OBJECT
                        : type.getClassName().matches("java\\.nio\\.\\w*Buffer|java\\.net\\.DatagramPacket"));
    }
}
