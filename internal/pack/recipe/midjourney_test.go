package recipe

import (
	"fmt"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestMidjourneyOnALocalPage(t *testing.T) {
	submitted, routes := make(chan string, 8), http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir("testdata")))
	routes.HandleFunc("/submit", func(_ http.ResponseWriter, r *http.Request) {
		prompt, _ := io.ReadAll(r.Body)
		submitted <- string(prompt)
	})
	routes.HandleFunc("/cdn/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "image/svg+xml")
		fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg"><rect width="96" height="96" fill="red"/></svg>`)
	})
	site := httptest.NewServer(routes)
	defer site.Close()
	dir := testrig.Dir(t)
	cli := testrig.CLI{T: t, Env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "ACTION_HOME=" + dir, "ACTION_BROWSER=" + testrig.Chromium(t)}}
	defer cli.Run("browser", "close")
	cli.OK(nil, "browser", "open", site.URL+"/imagine.html", "--headless", "--timeout=2m")
	cli.Refused(surface.SurfaceNotFound, "recipe", "run", "midjourney.create", "create", "--value", "prompt=x")

	// A user's copy stands in for the bundled one, with only the address changed.
	text, _ := bundled.ReadFile("bundled/midjourney.json")
	testrig.Write(t, filepath.Join(dir, "recipes", "mj.json"), strings.Replace(string(text), "https://www.midjourney.com", site.URL, 1))
	var result struct {
		Items    []struct{ URL string }
		Pictures []struct{ Path string }
	}
	cli.OK(&result, "recipe", "run", "midjourney.create", "create", "--value", "prompt=a red fox", "-o", filepath.Join(dir, "out"), "--timeout=2m")
	if prompt := <-submitted; prompt != "a red fox" || len(result.Items) != 4 || len(result.Pictures) != 4 {
		t.Fatalf("%q gave %+v", prompt, result)
	}
	for _, item := range result.Items {
		if !strings.Contains(item.URL, "/cdn/2/") {
			t.Errorf("%s is another job's", item.URL)
		}
	}
	framed := filepath.Join(dir, "framed.png")
	cli.OK(nil, "capture", "img:[6]", "--framed", "-o", framed)
	for _, path := range []string{result.Pictures[0].Path, framed} {
		data, _ := os.ReadFile(path)
		picture, err := png.Decode(strings.NewReader(string(data)))
		if err != nil {
			t.Fatal(err)
		}
		size := picture.Bounds().Size()
		if red, green, _, _ := picture.At(size.X/2, size.Y/2).RGBA(); size.Y != 96+2*32 || size.X != size.Y*16/9 || red < green {
			t.Errorf("%s is %v", path, size)
		}
	}
	if cli.OK(&result, "extract", "gallery"); len(result.Items) != 12 {
		t.Error(result.Items)
	}

	testrig.Example(t, "docs/recipes.md", "midjourney.create").Run(cli.Env, dir)
	if pictures, _ := filepath.Glob(filepath.Join(dir, "pictures", "*.png")); len(pictures) != 4 || <-submitted != "a red fox" {
		t.Errorf("the manual's example saved %q", pictures)
	}
}
