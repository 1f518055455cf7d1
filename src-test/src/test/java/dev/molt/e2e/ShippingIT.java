package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.reload.classpath.ClassPath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class ShippingIT extends EndToEnd {
    private Path build() throws IOException {
        game.molt("build").succeeded();
        return game.root.resolve("build/game.jar");
    }

    private Finished play(Path jar, String... flags) throws IOException {
        Terminal plain = new Terminal(Files.createTempDirectory(scratch, "player"));
        try (plain) {
            return plain.java(
                    Stream.concat(Stream.of("-jar", jar), Stream.of(flags)).toArray());
        }
    }

    @Test
    void theJarStandsAloneIsReproducibleAndHoldsNoToolOrReloadingCode() throws IOException {
        game.write("libs/io.jar", Files.readAllBytes(ClassPath.locationOf(org.apache.commons.io.FileUtils.class)))
                .write("assets/words/hello.txt", "from an asset")
                .write("molt.json", "{\"scene\": \"levels/one\", \"tickRate\": 10}")
                .write(
                        "scenes/shot.json",
                        "{\"actors\": [{\"components\": [{\"script\": \"Old\", \"properties\": {\"ammo\": {\"count\": 4}}}]}]}")
                .write("scenes/big shot.json", "{\"actors\": [{\"prefab\": \"shot\", \"layer\": 1}]}")
                .write("scenes/gun.json", "{\"actors\": [{\"components\": [{\"script\": \"Gun\"}]}]}")
                .write("scenes/levels/one.json", "{\"format\": 2, \"actors\": [{\"prefab\": \"gun\"}]}")
                .write("scripts/arms/Shot.java", """
                        package arms;
                        @dev.molt.FormerName("Old") class Shot extends dev.molt.Component {
                            static class Ammo { public int count; } public Ammo ammo; private Shot() {}
                            @Override public void update(float dt) { int secretLocal = ammo.count; assert false; System.out.println(secretLocal + " at " + dt); world().quit(); }
                        }
                        """)
                .save("Gun", component("Gun", """
                        @Override public void start() { ticker().after(this, 0, () -> world().instantiate("big shot")); }
                        @Override public void onStopped() { System.out.println(org.apache.commons.io.FilenameUtils.getName(new String(world().asset("words/hello.txt")))); }
                        """));
        Path jar = Files.copy(build(), scratch.resolve("my game.jar"));
        assertThat(game.root.resolve("build/generated/ActorList.java"))
                .content()
                .contains("Gun::new");
        org.apache.commons.io.FileUtils.deleteDirectory(
                game.root.resolve(".molt").toFile());
        assertThat(build()).hasSameBinaryContentAs(jar);
        org.apache.commons.io.FileUtils.cleanDirectory(game.root.toFile());

        assertThat(play(jar).succeeded().out().lines()).containsExactly("4 at 0.1", "from an asset");
        assertThat(play(jar, "--frames", "many").exitedWith(2).err()).contains("Usage");
        try (ZipFile archive = new ZipFile(jar.toFile())) {
            assertThat(archive.stream().map(ZipEntry::getName))
                    .noneMatch(name -> name.matches(
                            "(org/eclipse|org/objectweb|picocli|dev/molt/internal/(watch|runtime|reload))/.*"));
            for (String name : List.of("Gun.class", "arms/Shot.class")) {
                assertThat(new String(
                                archive.getInputStream(archive.getEntry(name)).readAllBytes(),
                                StandardCharsets.ISO_8859_1))
                        .doesNotContain("internal/reload", "secretLocal");
            }
        }
    }

    @Test
    void aBrokenProjectIsNotBuiltAndAThrowFailsTheJarsFrames() throws IOException {
        game.save("Walker", WALKER.replace("sum += stride", "sum /= sum")).scene("main", "a", "Wlaker");
        assertThat(game.molt("build").exitedWith(1).err()).contains("scenes/main.json:5", "Did you mean 'Walker'?");
        assertThat(game.root.resolve("build/game.jar")).doesNotExist();

        game.scene("main", "a", "Walker");
        assertThat(play(build(), "--frames", "5").exitedWith(1).err()).contains("Walker.java:6", "by zero");
    }

    @Test
    void inTheCLocaleTheJarReadsTextAndSavesAtAnExitAsMoltDoes() throws IOException {
        game.write("molt.json", "{\"name\": \"Zo\\u00eb\"}")
                .write("assets/sign.txt", "caf\u00e9")
                .scene("main", "a", "A")
                .save("A", component("A", """
                        @Override public void onCreated() { if (Boolean.getBoolean("early")) System.exit(5); }
                        @Override public void update(float dt) { try { System.exit(3); } catch (Throwable ignored) {} }
                        @Override public void onStopped() {
                            String sign = new String(world().asset("sign.txt"));
                            System.out.print(sign + sign.length() + " " + (world().storage().read("slots/" + sign) != null));
                            world().storage().write("slots/" + sign, new byte[1]);
                        }
                        """));
        Path jar = build();
        try (Terminal player = new Terminal(Files.createTempDirectory(scratch, "player"))) {
            player.environment().put("XDG_DATA_HOME", scratch.resolve("data").toString());
            player.environment().put("LC_ALL", "C");
            assertThat(player.java("-jar", jar, "--headless")).isEqualTo(new Finished(3, "caf\u00e94 false", ""));
            player.environment().put("LC_ALL", "C.UTF-8");
            assertThat(player.java("-jar", jar, "--headless")).isEqualTo(new Finished(3, "caf\u00e94 true", ""));
            assertThat(player.java("-Dearly=true", "-jar", jar, "--headless")).isEqualTo(new Finished(5, "", ""));
        }
    }

    /** Linking a runtime is slow, so this runs only with {@code -Dapp}. */
    @Test
    @org.junit.jupiter.api.condition.EnabledIfSystemProperty(named = "app", matches = ".*")
    void theAppPlaysWithoutJavaAsMoltRunDoes() throws IOException {
        game.scene("main", "a", "A").save("A", component("A", """
                @Override public void start() {
                    System.out.println(java.nio.charset.Charset.defaultCharset() + " " + java.nio.charset.Charset.forName("IBM500")
                            + String.format(java.util.Locale.GERMANY, " %.1f ", 1.5) + java.util.random.RandomGenerator.of("L64X128MixRandom").getClass());
                }
                """));
        String live = game.frames(1).succeeded().out();
        game.molt("build", "--app").succeeded();

        try (Terminal player = new Terminal(Files.createTempDirectory(scratch, "player"))) {
            player.environment().clear();
            player.useLauncher(game.root.resolve("build/app/game/bin/game"));
            assertThat(player.molt("--frames", "1").succeeded().out())
                    .isEqualTo(live)
                    .contains("UTF-8 IBM500 1,5");
        }
    }
}
