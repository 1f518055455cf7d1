package dev.molt.e2e;

import static dev.molt.e2e.Running.strings;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;

/** What a reload replaces, and what it leaves alone. */
class ReloadIT extends EndToEnd {
    @Test
    void onlyAChangedFileAndItsDependentsAreReplaced() throws IOException {
        Running engine = game.save("Walker", WALKER)
                .save("Prices", """
                        public class Prices {
                            public static final int BASE = 100;
                            public static int tax() { return 7; }
                        }
                        """)
                .save("Till", component("Till", """
                        int due;
                        @Override public void update(float dt) { due = Prices.BASE + Prices.tax(); }
                        """))
                .save("Rock", component("Rock", """
                        String identity;
                        @Override public void update(float dt) {
                            identity = System.identityHashCode(this) + " " + System.identityHashCode(Rock.class);
                        }
                        """))
                .startStill();
        engine.ask("spawn a Walker Till Rock", "step");
        String rock = engine.text("a.Rock.identity");

        game.edit("Walker", "first", "second");
        assertThat(strings(engine.ask("reload").path("reloaded"))).containsExactly("scripts/Walker.java");

        Files.setLastModifiedTime(game.script("Rock"), FileTime.fromMillis(0));
        assertThat(strings(engine.ask("reload").path("reloaded"))).isEmpty();

        game.edit("Prices", "return 7", "return 9");
        JsonNode body = engine.ask("reload");
        assertThat(strings(body.path("compiled"))).containsExactly("scripts/Prices.java");
        assertThat(strings(body.path("reloaded"))).containsExactly("scripts/Prices.java");
        engine.ask("step");
        assertThat(engine.number("a.Till.due")).isEqualTo(109);

        game.edit("Prices", "100", "200");
        assertThat(strings(engine.ask("reload").path("compiled"))).contains("scripts/Till.java");
        engine.ask("step");
        assertThat(engine.number("a.Till.due")).isEqualTo(209);
        assertThat(engine.text("a.Rock.identity")).isEqualTo(rock);
        engine.eventually(
                () -> assertThat(engine.ask("leaks").required("loaders")).isEmpty());
    }

    @Test
    void referencesStaticsPackageAccessAndSealedFamiliesSurvive() throws IOException {
        Running engine = game.save("zoo/Beast", "package zoo; class Beast { int legs = 4; int noise() { return 0; } }")
                .save("zoo/Lion", "package zoo; class Lion extends Beast { @Override int noise() { return 20; } }")
                .save("zoo/Meal", "package zoo; public sealed interface Meal permits Meat { int kilos(); }")
                .save("zoo/Meat", "package zoo; public record Meat(int kilos) implements Meal {}")
                .save("zoo/Cage", "package zoo; " + component("Cage", """
                        static int feedings;
                        final Beast beast = new Lion();
                        final Meal meal = new Meat(300);
                        public int report() { feedings++; return meal.kilos() + beast.noise() + beast.legs; }
                        """))
                .save("Keeper", component("Keeper", """
                        zoo.Cage cage;
                        int heard;
                        boolean sameCage;
                        @Override public void start() { cage = world().first(zoo.Cage.class); }
                        @Override public void update(float dt) {
                            heard = cage.report();
                            sameCage = cage == world().first(zoo.Cage.class);
                        }
                        """))
                .startStill();
        engine.ask("spawn c Cage", "spawn k Keeper", "step 2");
        assertThat(engine.number("k.Keeper.heard")).isEqualTo(324);

        game.edit("zoo/Lion", "20", "50");
        engine.ask("set c.Cage.beast.legs 3", "reload", "step");

        assertThat(engine.number("k.Keeper.heard")).isEqualTo(353);
        assertThat(engine.text("k.Keeper.sameCage")).isEqualTo("true");
        assertThat(engine.number("c.Cage.feedings")).isEqualTo(3);
    }

    @Test
    void hooksKeepTheirOrderAcrossAReloadAndStopRebuildsTheScene() throws IOException {
        Running engine = game.save("Diary", component("Diary", """
                        static int starts;
                        public int gold = 5;
                        String notes = "";
                        @Override public void onCreated() { notes += "created"; }
                        @Override public void start() { notes += " start"; starts++; world().spawn("guest"); }
                        @Override public void update(float dt) { notes += " old"; gold--; }
                        @Override public void lateUpdate(float dt) { notes += " late"; }
                        @Override public void beforeReload() { notes += " before"; }
                        @Override public void afterReload() { notes += " after"; }
                        """)).startStill();
        engine.ask("spawn d Diary", "set d.Diary.gold 30", "step");

        game.edit("Diary", " old", " new");
        engine.ask("reload", "step");
        assertThat(engine.text("d.Diary.notes")).isEqualTo("created start old late before after new late");
        assertThat(engine.status("actors").asInt()).isEqualTo(2);

        engine.ask("stop");
        assertThat(engine.number("d.Diary.gold")).isEqualTo(30);
        assertThat(engine.status("actors").asInt()).isEqualTo(1);

        engine.ask("step");
        assertThat(engine.text("d.Diary.notes")).isEqualTo("created start new late");
        assertThat(engine.number("d.Diary.starts")).isEqualTo(1);
    }

    @Test
    void aComponentThatThrowsWaitsForItsFixWhileTheRestPlay() throws IOException {
        Running engine =
                game.save("Walker", WALKER).save("Fuse", component("Fuse", """
                        int left = 4;
                        @Override public void update(float dt) { int share = 12 / --left; }
                        """)).startStill();

        engine.ask("spawn a Fuse Walker", "step 9");
        assertThat(engine.number("a.Fuse.left")).isZero();
        assertThat(engine.number("a.Walker.sum")).isEqualTo(9);
        assertThat(strings(engine.status("suspended")))
                .singleElement()
                .asString()
                .contains("Fuse.java:4");
        assertThat(engine.log()).containsOnlyOnce("by zero");

        game.edit("Fuse", "12 /", "12 *");
        engine.ask("reload", "step 2");
        assertThat(engine.number("a.Fuse.left")).isEqualTo(-2);
        assertThat(engine.status("suspended")).isEmpty();
    }
}
