package tinyjedis.incidents.demo;

import java.text.Normalizer;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tinyjedis.lab.LabException;
import tinyjedis.lab.narration.Demo;
import tinyjedis.lab.narration.Narrator;
import tinyjedis.lab.server.Redis;

/** Plays the broken code of every incident, or of the one that -Dincident names. */
public final class Main {
    record Choice(String name, String title, Demo.Scenes<Redis> scene) {}

    private static final List<Choice> CHOICES = List.of(
            new Choice("1", "Requests hang, with no error", Incident01::show),
            new Choice("2", "\"Could not get a resource from the pool\" comes and goes", Incident02::show),
            new Choice("3", "The service freezes under load", Incident03::show),
            new Choice("4", "Every page fails, with three different errors", Incident04::show),
            new Choice("5", "\"Unexpected end of stream\" after a quiet period", Incident05::show),
            new Choice("6", "Users get each other's data", Incident06::show),
            new Choice("7", "One click counts twice", Incident07::show),
            new Choice("8", "Too many connections", Incident08::show),
            new Choice("9", "Spring's pool settings do nothing", Incident09::show),
            new Choice("10", "A GET hangs, and \"EXEC without MULTI\"", Incident10::show),
            new Choice("11", "Everything times out, and Redis is up", Incident11::show),
            new Choice("12", "Everything times out, and Redis is idle", Incident12::show),
            new Choice("sizing", "How large should a pool be?", Sizing::show));

    private Main() {}

    public static void main(String[] args) {
        List<Choice> chosen;
        try {
            chosen = choose(System.getProperty("incident", ""));
        } catch (LabException e) {
            Narrator.complain("" + e.getMessage());
            System.exit(1);
            return;
        }
        Demo.runOnThrowaway("Bonus: production incidents", redis -> {
            Demo.mentionTheChineseLesson();
            if (!System.getProperty("redisAddress", "").isBlank()) {
                Narrator.say("-DredisAddress is ignored: these scenes kill connections and change settings.");
            }
            for (Choice choice : chosen) {
                Narrator.scene(choice.name().equals("sizing") ? choice.title() : choice.name() + ". " + choice.title());
                choice.scene().play(Scenes.reset(redis));
            }
        });
    }

    /** Takes -Dincident as people type it, such as 03 or a full-width digit. */
    static String incidentName(String typed) {
        return StringUtils.stripStart(
                Normalizer.normalize(typed, Normalizer.Form.NFKC).strip(), "0");
    }

    static List<Choice> choose(String typed) {
        if (typed.isBlank()) {
            return CHOICES;
        }
        String name = incidentName(typed);
        for (Choice choice : CHOICES) {
            if (choice.name().equalsIgnoreCase(name)) {
                return List.of(choice);
            }
        }
        throw new LabException(CHOICES.stream()
                .map(choice -> "%-7s %s".formatted(choice.name(), choice.title()))
                .collect(Collectors.joining("\n", "-Dincident must be one of these, not \"" + typed + "\":\n", "")));
    }
}
