package dev.molt.internal.reload.load;

import dev.molt.internal.graph.access.Agent;
import dev.molt.internal.graph.access.JdkHooks;
import dev.molt.internal.reload.runtime.ScriptFinder;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Lets {@code Class.forName} on a host's class path find script classes. The look-up is sent to the script's own
 * loader, so the JVM never binds the host's loader to one version of a class. It needs the agent. Safe on any thread.
 */
final class HostLookUps {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /**
     * The library loaders of the open projects that have a host, newest first. The list is static because the hook in
     * {@code Class.forName}, which reads it, serves the whole JVM.
     */
    private static final List<LibraryLoader> PROJECTS = new CopyOnWriteArrayList<>();

    private HostLookUps() {}

    /** Lets look-ups find the scripts of a project, given its library loader, whose parent is the host's loader. */
    static void add(LibraryLoader project) {
        Instrumentation instrumentation = Agent.instrumentation();
        if (instrumentation == null) {
            return;
        }
        try {
            JdkHooks.install(instrumentation);
        } catch (ReflectiveOperationException | UnmodifiableClassException | RuntimeException | LinkageError unfit) {
            // Molt cannot add its hooks to this JDK's classes, so Class.forName will not be redirected to the scripts.
            // Nothing is logged here, because the class Patching reports the same failure.
            return;
        }
        PROJECTS.add(0, project);
        JdkHooks.redirectForName(HostLookUps::loaderFor);
    }

    static void remove(LibraryLoader project) {
        PROJECTS.remove(project);
    }

    private static ClassLoader loaderFor(String name, ClassLoader asked) {
        // Keep this part of the method free of lambdas, until the name is known to be a script's. The JDK calls
        // Class.forName while it links a lambda, and that call would enter this method again.
        String className = ScriptFinder.elementOf(name);
        List<ClassLoader> owners = new ArrayList<>();
        for (LibraryLoader project : PROJECTS) {
            ClassLoader owner = isOnHostPath(asked, project) ? project.loaderOfScript(className) : null;
            if (owner != null) {
                owners.add(owner);
            }
        }
        if (owners.isEmpty()) {
            return asked;
        }
        // A call from a script means that script's project, even if another project or the host has a class of the same
        // name.
        Optional<ScriptLoader> caller =
                STACK.walk(frames -> frames.map(frame -> ScriptLoader.of(frame.getDeclaringClass()))
                        .filter(Objects::nonNull)
                        .findFirst());
        if (caller.isPresent()) {
            ClassLoader libraries = caller.get().getParent();
            return owners.stream()
                    .filter(owner -> owner.getParent() == libraries)
                    .findFirst()
                    .orElse(asked);
        }
        return asked.getResource(className.replace('.', '/') + ".class") == null ? owners.get(0) : asked;
    }

    private static boolean isOnHostPath(ClassLoader asked, LibraryLoader project) {
        ClassLoader jdk = ClassLoader.getPlatformClassLoader();
        for (ClassLoader each = project.getParent(); each != null && each != jdk; each = each.getParent()) {
            if (each == asked) {
                return true;
            }
        }
        return false;
    }
}
