import { useState } from "preact/hooks";
import { allGames, device, type Grant, isHeadJudge } from "@/api";
import { AwaitScreen, Bar, Select } from "@/design";
import { partsOf } from "@/games";
import { link, place } from "@/routing";

/** The start form of the game that this device last judged. In a call, the heroes come first. */
export function NewCall({ caller }: { caller: Grant }) {
  const [chosen, setChosen] = useState(device.recall<string>("game") ?? "flesh-and-blood");
  const { view } = place.value;
  const choose = (name: string) => {
    if (view !== "game") device.keep("game", name);
    setChosen(name);
  };
  return (
    <AwaitScreen ask={allGames}>
      {(games) => {
        const game = games.find((each) => each.name === chosen) ?? games[0];
        if (!game) return <p class="empty">No game is installed.</p>;
        const { Start } = partsOf(game.name);
        const choosing = (
          <Select
            label="Game"
            name="game"
            choices={games.map((each) => [each.name, each.title])}
            chosen={game.name}
            onChoose={choose}
          />
        );
        return (
          <>
            <Bar
              title={view === "game" ? "New game" : "New call"}
              caller={caller}
              role={view === "game" && isHeadJudge(caller) ? "Host" : undefined}
              back={link()}
            />
            <main class={view === "game" ? "page new-game" : "page"}>
              {view === "game" && choosing}
              <Start key={game.name} game={game} caller={caller} isNew={view === "game"} />
              {view !== "game" && choosing}
            </main>
          </>
        );
      }}
    </AwaitScreen>
  );
}
