package dev.molt.internal.graph.access;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.script.ScriptOrigin;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes reflection, method handles and stack traces show a patched class as its current source declares it. It also
 * lets a host's {@code Class.forName} find scripts. For all other classes the hooks change nothing. {@link HookWriter}
 * puts the calls into the JDK's classes.
 */
public final class JdkHooks {
    /**
     * The hooks that the JDK's methods call. The first two must keep their places, because the JDK's flag
     * {@code publicOnly} is used as the index, 0 or 1.
     */
    enum HookKind implements BiFunction<Object, @Nullable Object, @Nullable Object> {
        ALL_MEMBERS,
        PUBLIC_MEMBERS,
        FIELDS_LISTED,
        METHODS_LISTED,
        /**
         * Returns the method handle for a member from {@link VirtualMembers}, and null for any other. For a field, that
         * is its getter.
         */
        HANDLE,
        SETTER,
        /**
         * Throws if the JVM is asked for the offset or slot of a member from {@link VirtualMembers}, which has none.
         * The JVM would otherwise answer for some other member.
         */
        REFUSE,
        STACK_TRACE,
        /** Takes the name and the loader that {@code Class.forName} was given, and gives the loader to ask. */
        FOR_NAME,
        /** Takes one of the JDK's own loaders and a name, and gives the class, or null to let the loader find it. */
        LOAD_CLASS;

        @Override
        public @Nullable Object apply(Object subject, @Nullable Object result) {
            if (this == LOAD_CLASS) {
                ClassSource source = subject == AdoptedClasses.APPLICATION ? CLASS_SOURCE.get() : null;
                return source != null && result instanceof String name ? source.classNamed(name) : null;
            } else if (this == STACK_TRACE) {
                return asInTheSource((StackTraceElement[]) subject);
            } else if (this == FOR_NAME) {
                LoaderChoice choice = LOADER_CHOICE.get();
                return choice != null && subject instanceof String name && result instanceof ClassLoader asked
                        ? choice.loaderFor(name, asked)
                        : result;
            } else if (subject instanceof Class<?> type) {
                return AdoptedClasses.loaderOf(type) instanceof GrowingLoader loader
                        ? ofClass(this, loader.sourceMembers(), type, result)
                        : result;
            }
            InvocationHandler accessor = subject instanceof Member member ? VirtualMembers.accessorOf(member) : null;
            return accessor == null ? null : ofVirtualMember(this, subject, accessor);
        }
    }

    /**
     * Chooses the loader that {@code Class.forName} asks. It is called on any thread, and also by the JDK's own
     * look-ups.
     */
    public interface LoaderChoice {
        ClassLoader loaderFor(String name, ClassLoader asked);
    }

    /** Answers for the application class loader, before that searches the class path. It is called on any thread. */
    public interface ClassSource {
        /** The class with that binary name, or null to leave it to the loader. */
        @Nullable
        Class<?> classNamed(String name);
    }

    private static final AtomicReference<@Nullable ClassSource> CLASS_SOURCE = new AtomicReference<>();
    private static final AtomicReference<@Nullable LoaderChoice> LOADER_CHOICE = new AtomicReference<>();
    private static final AtomicBoolean INSTALLED = new AtomicBoolean();
    private static final long CLASS_NAME = Memory.offsetOf(StackTraceElement.class, "declaringClass");

    private JdkHooks() {}

    /**
     * Redefines the JDK's classes to call the hooks. Call it early, because the JVM then discards the compiled code
     * that uses those classes, and on JDK 17 all compiled code. It throws if this JDK lacks an expected method. A
     * second call does nothing.
     */
    public static synchronized void install(Instrumentation instrumentation)
            throws ReflectiveOperationException, UnmodifiableClassException {
        if (INSTALLED.get()) {
            return;
        }
        // Run the hooks once now, so that their classes are loaded. Loading a class from inside a hook could call the
        // same hook again.
        HookKind.ALL_MEMBERS.apply(Object.class, null);
        HookKind.REFUSE.apply(Object.class.getConstructor(), null);
        HookKind.STACK_TRACE.apply(new Throwable().getStackTrace(), null);
        HookKind.FOR_NAME.apply("", null);
        ClassDefinition[] hooked = HookWriter.hookedClasses();
        Memory.define(HookWriter.switchboard(), null, null)
                .getField(HookWriter.HOOKS)
                .set(null, HookKind.values());
        instrumentation.redefineClasses(hooked);
        INSTALLED.set(true);
    }

    /** Sets what chooses the loader for {@code Class.forName}. It takes effect once the hooks are installed. */
    public static void redirectForName(LoaderChoice choice) {
        LOADER_CHOICE.set(choice);
    }

    /**
     * Makes the application class loader ask {@code source} for each class before it searches the class path. Call it
     * after {@link #install}.
     */
    public static void interceptClassLoading(Instrumentation instrumentation, ClassSource source)
            throws ReflectiveOperationException, UnmodifiableClassException {
        // Molt's own classes are loaded through the hooked method too. So run the hook once now, to load and link the
        // code that it needs for them.
        HookKind.LOAD_CLASS.apply(ClassLoader.getPlatformClassLoader(), "");
        CLASS_SOURCE.set(source);
        instrumentation.redefineClasses(HookWriter.hookedLoader());
    }

    private static @Nullable Object ofClass(
            HookKind hook, GrowingLoader.SourceMembers source, Class<?> type, @Nullable Object result) {
        if (hook == HookKind.FIELDS_LISTED || hook == HookKind.METHODS_LISTED) {
            source.noteListing(type, hook == HookKind.FIELDS_LISTED);
            return null;
        }
        return source.of(type, (Member[]) requireNonNull(result), hook == HookKind.PUBLIC_MEMBERS);
    }

    private static MethodHandle ofVirtualMember(HookKind hook, Object member, InvocationHandler accessor) {
        if (hook == HookKind.REFUSE) {
            throw new UnsupportedOperationException(
                    member
                            + " was added or renamed while the game ran, so it has no place in memory of its own yet. Type 'restart' to give it one.");
        }
        return accessor instanceof VirtualMembers.FieldAccess field
                ? field.storage()
                        .handle(
                                hook == HookKind.SETTER,
                                Modifier.isVolatile(field.storage().field().getModifiers()))
                : ((VirtualMembers.Call) accessor).body();
    }

    /**
     * Cleans up a stack trace. A companion's frame gets the name of the class that it belongs to. A script's frame
     * without a line number is code that Molt generated, and is left out.
     */
    private static StackTraceElement[] asInTheSource(StackTraceElement[] frames) {
        List<StackTraceElement> shown = new ArrayList<>(frames.length);
        for (StackTraceElement frame : frames) {
            if (!ScriptOrigin.NAME.equals(frame.getClassLoaderName()) && !AdoptedClasses.owns(frame)) {
                shown.add(frame);
            } else if (frame.getLineNumber() > 0) {
                Memory.setReference(frame, CLASS_NAME, Companions.ownerOf(frame.getClassName()));
                shown.add(frame);
            }
        }
        return shown.toArray(new StackTraceElement[0]);
    }
}
