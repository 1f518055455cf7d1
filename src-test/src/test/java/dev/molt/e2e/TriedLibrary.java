package dev.molt.e2e;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A library that is tried under Molt. Its workload is the resource {@code libraries/NAME/Work.java}, and pom.xml fetches its jars. */
enum TriedLibrary {
    ARTEMIS("com/artemis/World", "void process\\(", "artemis-odb"),
    DYN4J("org/dyn4j/dynamics/AbstractPhysicsBody", "void integrateVelocity\\(", "dyn4j"),
    GDX_AI("com/badlogic/gdx/ai/msg/MessageDispatcher", "void update \\(", "gdx-ai", "gdx"),
    JGRAPHT("org/jgrapht/graph/AbstractBaseGraph", "E addEdge\\(", "jgrapht-core", "jheaps", "apfloat"),
    GUAVA("", "", "guava", "failureaccess"),
    EVENTBUS("org/greenrobot/eventbus/EventBus", "void post\\(", "eventbus-java"),
    HPPC("com/carrotsearch/hppc/ObjectIntHashMap", "int addTo\\(", "hppc"),
    GSON("com/google/gson/Gson", "String toJson\\(Object src, Type", "gson", "error_prone_annotations"),
    LUAJ("", "", "luaj-jse"),
    TWEEN(
            "dorkbox/tweenEngine/TweenEngine",
            "void update\\(final float delta",
            "TweenEngine",
            "ObjectPool",
            "slf4j-api");

    private static final Path JARS = Terminal.CHECKOUT.resolve("src-test/target/libraries");

    /** The file that is edited when the library's sources are scripts, without its extension. */
    final String editedFile;

    /** Finds the head of a method in that file which runs in every frame. */
    final String editedMethod;

    private final List<String> artifacts;

    TriedLibrary(String editedFile, String editedMethod, String... artifacts) {
        this.editedFile = editedFile;
        this.editedMethod = editedMethod;
        this.artifacts = List.of(artifacts);
    }

    static TriedLibrary named(String name) {
        return Arrays.stream(values())
                .filter(library -> library.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "No library is named " + name + ". Choose from " + Arrays.toString(values())));
    }

    /** Its own jar, and then those that it needs. */
    List<Path> jars() {
        return artifacts.stream().map(name -> JARS.resolve(name + ".jar")).toList();
    }

    Path sources() {
        return JARS.resolve(artifacts.get(0) + "-sources.jar");
    }

    /** LuaJ has a class named {@code yield}, which Java 17 refuses, and JDT refuses a file of Guava. */
    List<LibraryTrial.Form> forms() {
        return this == LUAJ || this == GUAVA ? List.of(LibraryTrial.Form.JAR) : List.of(LibraryTrial.Form.values());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
