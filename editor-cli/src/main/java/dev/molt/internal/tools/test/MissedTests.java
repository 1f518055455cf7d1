package dev.molt.internal.tools.test;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestTemplate;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Finds the test methods that no JUnit test engine discovered. JUnit skips those without reporting a failure. */
final class MissedTests {
    private static final String TESTNG_TEST = "org.testng.annotations.Test";
    private static final String VINTAGE =
            "org.junit.vintage:junit-vintage-engine:" + Test.class.getPackage().getImplementationVersion();

    /**
     * The test frameworks for which Molt includes no JUnit test engine. Their tests lack the JUnit platform's
     * {@code @Testable} annotation, so this class recognises them by their own conventions.
     */
    private enum Framework {
        JUNIT_3("JUnit 3", VINTAGE),
        JUNIT_4("JUnit 4", VINTAGE),
        TESTNG("TestNG", "org.junit.support:testng-engine");

        private final String title;
        private final String engine;

        Framework(String title, String engine) {
            this.title = title;
            this.engine = engine;
        }
    }

    /** The test methods that JUnit discovered, keyed by the name of the class that they ran in. */
    private final Map<String, List<MethodSource>> found = new HashMap<>();

    /** The classes that JUnit discovered without listing their methods, such as a disabled parameterized class. */
    private final Set<String> foundWhole = new HashSet<>();

    /**
     * Collects the tests that JUnit discovered. Pass the test plans after they have run, because JUnit adds some tests,
     * such as dynamic ones, only during the run.
     */
    MissedTests(List<TestPlan> plans) {
        for (TestPlan plan : plans) {
            for (TestIdentifier root : plan.getRoots()) {
                for (TestIdentifier test : plan.getDescendants(root)) {
                    TestSource source = test.getSource().orElse(null);
                    if (source instanceof MethodSource method) {
                        found.computeIfAbsent(method.getClassName(), unused -> new ArrayList<>())
                                .add(method);
                    } else if (source instanceof ClassSource type
                            && plan.getChildren(test).isEmpty()) {
                        foundWhole.add(type.getClassName());
                    }
                }
            }
        }
    }

    /**
     * Reports each undiscovered test as failed, or as skipped if it is disabled. {@code classes} maps each class to the
     * name of its source file.
     */
    void report(Map<Class<?>, String> classes, ResultPrinter results) {
        classes.forEach((type, file) -> {
            for (Method test : missedIn(type, classes.keySet())) {
                String name = test.getName() + "()";
                String shown = type.getName().replace("$", " > ") + " > " + name;
                if (isDisabled(test) || isDisabled(type)) {
                    results.skipped(new ResultPrinter.TestName(type.getName(), name, shown), "it is disabled");
                } else {
                    results.failed(
                            new ResultPrinter.TestName(type.getName(), name, file + ": " + shown),
                            "did not run, as " + reason(type, test));
                }
            }
        });
    }

    /**
     * Returns the test methods of the class that JUnit did not discover. A concrete class must also run the tests that
     * it inherits. A test of an abstract class counts as discovered if any subclass has it.
     */
    private List<Method> missedIn(Class<?> type, Set<Class<?>> all) {
        boolean isAbstract = Modifier.isAbstract(type.getModifiers());
        List<Method> methods = isAbstract || type.isAnonymousClass()
                ? List.of(type.getDeclaredMethods())
                : ReflectionSupport.findMethods(type, method -> true, HierarchyTraversalMode.TOP_DOWN);
        return methods.stream()
                .filter(method -> !method.isSynthetic() && isTest(type, method))
                .filter(method -> (isAbstract ? all.stream().filter(type::isAssignableFrom) : Stream.<Class<?>>of(type))
                        .noneMatch(runner -> wasFound(runner, method)))
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }

    private boolean wasFound(Class<?> type, Method method) {
        String parameters = MethodSource.from(method).getMethodParameterTypes();
        return isFoundWhole(type)
                || found.getOrDefault(type.getName(), List.of()).stream()
                        .filter(source -> source.getMethodName().equals(method.getName()))
                        .map(MethodSource::getMethodParameterTypes)
                        .anyMatch(listed -> listed == null || listed.equals(parameters));
    }

    private boolean isFoundWhole(@Nullable Class<?> type) {
        return type != null && (foundWhole.contains(type.getName()) || isFoundWhole(type.getEnclosingClass()));
    }

    private static boolean isTest(Class<?> type, Method method) {
        return AnnotationSupport.isAnnotated(method, Testable.class)
                || frameworkOf(type, method).isPresent();
    }

    private static Optional<Framework> frameworkOf(Class<?> type, Method method) {
        if (has(method, "org.junit.Test") || has(method, "org.junit.experimental.theories.Theory")) {
            return Optional.of(Framework.JUNIT_4);
        }
        // In TestNG, @Test on a class makes a test of each public void method, except those that are annotated as
        // something else, such as @BeforeMethod.
        if (has(method, TESTNG_TEST)
                || has(method.getDeclaringClass(), TESTNG_TEST)
                        && Modifier.isPublic(method.getModifiers())
                        && method.getReturnType() == void.class
                        && method.getAnnotations().length == 0) {
            return Optional.of(Framework.TESTNG);
        }
        boolean namedAsTest = method.getName().startsWith("test")
                && method.getParameterCount() == 0
                && method.getReturnType() == void.class;
        return namedAsTest && extendsTestCase(type) ? Optional.of(Framework.JUNIT_3) : Optional.empty();
    }

    private static boolean extendsTestCase(@Nullable Class<?> type) {
        return type != null
                && (type.getName().equals("junit.framework.TestCase") || extendsTestCase(type.getSuperclass()));
    }

    private static boolean isDisabled(AnnotatedElement element) {
        return AnnotationSupport.isAnnotated(element, Disabled.class)
                || has(element, "org.junit.Ignore")
                || has(element, "org.testng.annotations.Ignore")
                || Arrays.stream(element.getAnnotations())
                        .filter(each -> each.annotationType().getName().equals(TESTNG_TEST))
                        .anyMatch(test -> ReflectionSupport.findMethod(test.annotationType(), "enabled")
                                .filter(enabled -> Boolean.FALSE.equals(ReflectionSupport.invokeMethod(enabled, test)))
                                .isPresent());
    }

    private static boolean has(AnnotatedElement element, String annotation) {
        return Arrays.stream(element.getAnnotations())
                .anyMatch(each -> each.annotationType().getName().equals(annotation));
    }

    private static String reason(Class<?> type, Method test) {
        Optional<Framework> framework = frameworkOf(type, test);
        boolean isFactory = AnnotationSupport.isAnnotated(test, TestFactory.class);
        if (framework.isPresent()) {
            return "no engine took up this " + framework.get().title
                    + " test. Write it for JUnit 5, or make it public and add " + framework.get().engine
                    + " to the project's libraries.";
        } else if (!isFactory
                && !AnnotationSupport.isAnnotated(test, Test.class)
                && !AnnotationSupport.isAnnotated(test, TestTemplate.class)) {
            return "no engine took it up. Add its framework's engine for the JUnit platform to the project's libraries.";
        } else if (Modifier.isPrivate(test.getModifiers())) {
            return "it is private. Remove 'private'.";
        } else if (Modifier.isStatic(test.getModifiers())) {
            return "it is static. Remove 'static'.";
        } else if (!isFactory && test.getReturnType() != void.class) {
            return "it returns a value. Make it void.";
        }
        return faultOf(type)
                .orElse(
                        isFactory
                                ? "it returns no dynamic tests. Return a Stream<DynamicTest>."
                                : "JUnit did not find it. See JUnit's warnings above.");
    }

    private static Optional<String> faultOf(Class<?> type) {
        String name = type.getSimpleName();
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        if (type.isLocalClass() || type.isAnonymousClass()) {
            return Optional.of("its class is local or anonymous. Move the class out of the method.");
        } else if (Modifier.isPrivate(type.getModifiers())) {
            return Optional.of("the class " + name + " is private. Remove 'private'.");
        } else if (Modifier.isAbstract(type.getModifiers())) {
            return Optional.of(name + " is abstract, and no test class inherits the test. Add such a class.");
        } else if (isInner && !AnnotationSupport.isAnnotated(type, Nested.class)) {
            return Optional.of(name + " is an inner class. Add @Nested to it.");
        }
        return isInner ? faultOf(type.getEnclosingClass()) : Optional.empty();
    }
}
